"""SQLite: live tables, and the deals that each person has played or imported."""
