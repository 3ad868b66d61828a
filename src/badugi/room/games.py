"""The two kinds of game that a link may lead to."""

from badugi.room.table_game import TableGame
from badugi.room.tournament_game import TournamentGame

Game = TableGame | TournamentGame
