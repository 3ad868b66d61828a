"""Live tables and tournaments, with no HTTP: the clock and the store are passed in.

`room` holds the games, and `live` runs one: it applies `messages` to a `table_game` or a
`tournament_game`, writes that as a `stored_game`, and has its `audience` sent `frames`.
"""
