"""What `badugi review` prints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from rich.console import Console, Group, RenderableType
from rich.progress import track
from rich.table import Table
from rich.text import Text

from badugi.coach import Decision, Summary, summarize
from badugi.coach.choices import label
from badugi.coach.leak_reports import LeakReport
from badugi.coach.reasons import percent
from badugi.coach.results import MISTAKE_NAMES, VERDICT_NAMES, Verdict
from badugi.game.actions import Action, Draw
from badugi.history import Skip
from badugi.ranking import best_subset
from badugi.terminal.history import print_reading
from badugi.terminal.style import cards_text, has_unicode, make_console, printable
from badugi.words.games import stage
from badugi.words.grammar import capital, count_of

_STYLES: dict[Verdict, str] = {
    "best": "green",
    "fine": "cyan",
    "off-chart": "magenta",
    "inaccuracy": "yellow",
    "mistake": "red",
    "blunder": "bold red",
}
_MOST_MISTAKES = 10
_EXAMPLES = 3
_WIDEST = 100
_Step = TypeVar("_Step")


class PlayerLeaks(NamedTuple):
    player: str
    deals: int
    """Those in which they had a decision."""
    leaks: Sequence[LeakReport]


def with_progress(steps: Iterable[_Step], total: int) -> Iterable[_Step]:
    console = make_console(stderr=True)
    is_hidden = not console.is_terminal
    return track(steps, "Reviewing", total, console=console, transient=True, disable=is_hidden)


def print_review(
    console: Console,
    decisions: Sequence[Decision],
    leaks: Sequence[PlayerLeaks],
    deals: int,
    skips: Sequence[Skip],
    *,
    everything: bool,
) -> None:
    """The summary, the leaks and the costliest mistakes. One deal alone is shown in full."""
    console.width = min(console.width, _WIDEST)
    print_reading(console, deals, Counter(skip.code for skip in skips), skips[:5], None)
    if not decisions:
        console.print(
            "There is nothing to grade: the coach needs a player's cards as they were dealt, "
            "and a hand seen only at the showdown is not enough."
        )
    summary = summarize(decisions)
    if decisions:
        _print_summary(console, summary, list(dict.fromkeys(each.player for each in decisions)))
    for each in leaks:
        if each.leaks or (len(leaks) == 1 and each.deals > 1):
            _print_leaks(console, each)
    if everything or deals == 1:
        for record, group in groupby(decisions, lambda decision: decision.record):
            console.print(f"\nDeal {printable(record.id)}", style="bold underline")
            for decision in group:
                console.print(Group("", _decision(console, decision)))
    elif summary.mistakes:
        console.print("\nThe costliest", style="bold underline")
        for decision in summary.mistakes[:_MOST_MISTAKES]:
            where = Text(f"Deal {printable(decision.record.id)}", style="dim")
            console.print(Group("", where, _decision(console, decision)))
        if (more := len(summary.mistakes) - _MOST_MISTAKES) > 0:
            console.print(f"\nand {more:,} more, which --all shows", style="dim")


def _print_summary(console: Console, summary: Summary, players: Sequence[str]) -> None:
    who = printable(players[0]) if len(players) == 1 else count_of(len(players), "player")
    mean = summary.loss_bb / summary.decisions
    console.print(
        Text.assemble(
            "\n",
            (who, "bold"),
            f": {summary.loss_bb:,.1f} big blinds lost in "
            f"{count_of(summary.decisions, 'decision')}, {mean:.2f} each",
        )
    )
    counts = [
        Text(f"{summary.verdicts[verdict]:,} {VERDICT_NAMES[verdict]}", style)
        for verdict, style in _STYLES.items()
        if summary.verdicts[verdict]
    ]
    console.print(Text(", ").join(counts))
    if len(players) > 1:
        console.print("To review just one of them, add --player NAME.", style="dim")
    if summary.kinds:
        table = Table("Kind of mistake", box=None, pad_edge=False, header_style="dim")
        table.add_column("Times", justify="right")
        table.add_column("Big blinds", justify="right")
        for kind, (count, loss) in summary.kinds.items():
            table.add_row(MISTAKE_NAMES[kind], f"{count:,}", f"{loss:,.1f}")
        console.print(Group("", table))


def _print_leaks(console: Console, found: PlayerLeaks) -> None:
    player, deals = printable(found.player), count_of(found.deals, "deal")
    if not found.leaks:
        console.print(Text(f"\nNo leak of {player}'s stands out in {deals}."))
        return
    console.print(Text(f"\nLeaks of {player}, in {deals}", "bold underline"))
    for leak in found.leaks:
        cost = "" if leak["loss_bb"] is None else f"  costs {leak['loss_bb']:,.1f} bb"
        shares = [f"{period['count'] / period['chances']:.0%}" for period in leak["periods"]]
        examples = dict.fromkeys(printable(example["deal"]) for example in leak["examples"])
        lines = [
            Text(
                f"{capital(leak['did'])} {leak['count']:,} of {leak['chances']:,} times, "
                f"where the strategy averages {leak['expected']:,.1f}."
            ),
            Text(f"Over time: {', '.join(shares)}", "dim"),
            Text(f"See deals {', '.join(list(examples)[:_EXAMPLES])}", "dim"),
        ]
        if leak["loss_bb"] is None:
            lines.insert(1, Text(leak["answer"]))
        heading = Text.assemble((leak["name"], "bold"), (cost, "red"))
        console.print(Group("", heading, *_indented(console, lines)))


def _indented(console: Console, lines: Iterable[Text]) -> list[Text]:
    wrapped = [part for line in lines for part in line.wrap(console, console.width - 2)]
    for part in wrapped:
        part.rstrip()
    return [Text("  ") + part for part in wrapped]


def _decision(console: Console, decision: Decision) -> RenderableType:
    view, grade = decision.view, decision.grade
    within = "±" if has_unicode(console) else "+/-"

    def named(action: Action) -> Text:
        if isinstance(action, Draw) and action.cards:
            return Text.assemble("Throw ", cards_text(console, action.cards))
        return Text(label(view, action, decision.record.chip))

    who = f"{printable(decision.player)}, " if decision.record.seat is None else ""
    heading = Text.assemble(
        (f"{who}{stage(view)}  ", "bold"),
        cards_text(console, view.hand, best_subset(view.hand)[0]),
        (f"  pot {view.pot / view.rules.big_blind:,.1f} bb", "dim"),
        (", by the solver" if grade.source == "solver" else "", "dim"),
    )
    called = Text(VERDICT_NAMES[grade.verdict], _STYLES[grade.verdict])
    verdict = Text.assemble(named(grade.played), ": ", called)
    lines = [verdict, Text(grade.why)]
    if grade.best != grade.played:
        margin = f" {within} {grade.margin_bb:.2f}" if grade.source == "rollouts" else ""
        loss = f"loses {grade.loss_bb:.2f}{margin} bb" if grade.kind else "with no loss proven"
        verdict.append(f", {loss}. {'Better' if grade.kind else 'The chart'}: ")
        verdict.append(named(grade.best))
        for seat, shares in grade.ranges.items():
            likely = [f"{kind.lower()}: {percent(n)}" for kind, n in shares.items() if n >= 0.1]
            name = printable(decision.record.names[seat])
            lines.append(Text(f"{name} holds {'; '.join(likely)}", "dim"))
    if grade.source == "rollouts":
        lines.append(Text(grade.method, "dim"))
    lines += [Text(note, "dim") for note in grade.notes]
    return Group(heading, *_indented(console, lines))
