"""The analysis board: any spot at any table, named by an address. See `docs/board.md`."""
