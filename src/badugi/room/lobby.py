"""What the lobby, and a club's page, say of a game without opening it."""

from badugi.room.games import Game
from badugi.room.table_game import TableGame
from badugi.store.listings import GameStatus, Listing
from badugi.words.games import LIMIT_NAMES

MOST_LISTED = 100
DESERTED_AFTER = 30 * 60  # seconds
_ACTIVE_TO_NEAREST = 5 * 60  # seconds, so that play seldom rewrites a row


def listing_of(id: str, game: Game, date: int) -> Listing | None:
    """For a game that has changed at this date. None if it is on no list."""
    if game.is_over or not (game.settings.listed or game.club):
        return None
    if isinstance(game, TableGame):
        seats, stakes, starts_at = game.settings.seats, game.name, None
        players, has_begun, when_full = game.seated, game.started, False
        is_open = len(players) < seats and not game.host.has_locked
    else:
        plan, starts_at = game.director.plan, game.starts_at
        seats = plan.max_entrants
        stakes = f"{LIMIT_NAMES[plan.schedule.limit]}, {plan.table_size} to a table"
        players = [player for player in game.roster if game.takes_part(player)]
        has_begun, when_full = game.director.status != "registering", game.start_when == "full"
        is_open = game.why_not_enter(None) is None
    status: GameStatus = "paused" if game.paused else "running" if has_begun else "waiting"
    return Listing(
        id=id,
        club=game.club,
        is_listed=game.settings.listed,
        members_only=game.members_of is not None,
        kind="table" if isinstance(game, TableGame) else "tournament",
        title=game.title,
        stakes=stakes,
        host=game.host.player.name,
        status=status,
        starts_at=starts_at,
        starts_when_full=when_full and not has_begun,
        seats=seats,
        players=len(players),
        bots=sum(player.is_bot or player.is_guest_bot for player in players),
        guest_bots=game.settings.guest_bots,
        is_open=is_open,
        active=starts_at or date - date % _ACTIVE_TO_NEAREST,
    )
