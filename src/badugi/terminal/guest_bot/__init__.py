"""`badugi seat`: a bot on this machine, as a guest in any card room."""
