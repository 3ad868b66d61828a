"""Live tables, with no HTTP: the clock and the store are passed in.

`room` holds the tables, and `live` runs one: it applies `messages` to a `table_game`, stores that
in its `stored_form`, and sends a `bulletin` of `frames` to each `connection`.
"""
