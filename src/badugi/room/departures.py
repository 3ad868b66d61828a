"""What becomes of a player whose visitor leaves the club, deletes a profile, or merges into one."""

from itertools import count

from badugi.room.games import Game
from badugi.room.players import Roster
from badugi.room.text import likeness
from badugi.store.profiles import NEUTRAL_NAME


def dismiss(game: Game, visitor: str) -> None:
    """Take the chair and the host's rights from one who may not come back. Their chips count on."""
    if player := game.roster.find(visitor):
        player.drop_move_code()
        game.unseat(player)
        if player is game.host.player:
            _replace_host(game)


def forget(game: Game, visitor: str) -> None:
    """Dismiss the visitor's player, who stays in the ledger and standings under a neutral name."""
    if (player := game.roster.find(visitor)) is None:
        return
    dismiss(game, visitor)
    old, player.name = player.name, _neutral_name(game.roster)
    game.roster.release(player)
    removed_by = game.host.removed_by
    removed_by |= {other: player.name for other in removed_by if removed_by[other] == old}
    for table in game.tables.values():
        table.chat.forget(old, player.name)
        if table.current and (seat := table.current.seat_of(player)) is not None:
            table.current.names = [*table.current.names]  # the stored form holds the old list
            table.current.names[seat] = player.name


def hand_over(game: Game, guest: str, profile: str) -> None:
    """The profile acts for the guest's player.

    If it has one too, it keeps that unless only the guest's takes part. The other gives up their
    chair, and passes on the host's rights, or their removal.
    """
    kept, spare = game.roster.find(guest), game.roster.find(profile)
    if kept is None or kept.is_guest_bot:
        return
    if spare and (game.takes_part(spare) or not game.takes_part(kept)):
        kept, spare = spare, kept
    if spare:
        game.unseat(spare)
        game.roster.release(spare)
        if spare is game.host.player and not kept.is_guest_bot:
            game.host.pass_to(kept)
        elif remover := game.host.removed_by.get(spare):
            game.remove(kept, remover)
    game.roster.hand_over(kept, profile)


def _replace_host(game: Game) -> None:
    """A club's game has its organisers. Another goes to a person who takes part, or has joined."""
    if game.club:
        return
    gone = game.host.player
    heirs = [
        player
        for player in game.roster.people
        if player is not gone and not player.is_guest_bot and player not in game.host.removed_by
    ]
    if heirs:
        game.make_host(max(heirs, key=game.takes_part))
    elif not game.is_over:
        game.end()


def _neutral_name(roster: Roster) -> str:
    taken = {likeness(player.name) for player in roster}
    names = (f"{NEUTRAL_NAME} {number}" if number > 1 else NEUTRAL_NAME for number in count(1))
    return next(name for name in names if likeness(name) not in taken)
