"""The site: FastAPI routes and static files. No rule of the game lives here or in a page."""
