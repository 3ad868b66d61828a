"""The coach at work for the site, apart from its routes."""
