"""One learned strategy for every table. `docs/master.md` says what it is and is not."""
