"""`badugi solver`: heads-up fixed limit, solved."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from badugi._machine import cores
from badugi.cli._options import INTERRUPTED, Json, print_json

app = typer.Typer(name="solver", help="Study, measure or train the heads-up fixed-limit strategy.")

Threads = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=256, help="By default, one for each core.")
]
_STRATEGY = "A file from `badugi solver train`. By default, the shipped one."


@app.command()
def chart(
    line: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LINE]",
            help="The actions so far, as in: raise call draw2 pat. "
            "Or a question: open, defend, cap, break, snow.",
            show_default=False,
        ),
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(help="Show one hand's mix and values: As2h7d7c, or the ranks that play, 72A."),
    ] = None,
    strategy: Annotated[Path | None, typer.Option(metavar="FILE", help=_STRATEGY)] = None,
    json: Json = False,
) -> None:
    """Show what each kind of hand does after a line of bets and draws."""
    from badugi.solver import load_strategy, look_up
    from badugi.solver.chart import QUESTIONS, chart_of, strengths_in
    from badugi.solver.finding import find_hand
    from badugi.terminal.chart import print_chart, print_hand
    from badugi.terminal.style import make_console
    from badugi.words.positions import position_names

    seats = dict(enumerate(position_names(2)))
    text = " ".join(line or [])
    question = QUESTIONS.get(text.lower())
    found = None if hand is None else find_hand(hand)
    spot = look_up(question["line"] if question else text, strategy=load_strategy(strategy))
    result = chart_of(spot, with_values=json)
    if found is None:
        if json:
            print_json(result)
        else:
            print_chart(make_console(), result, seats, "In the model.")
        return
    [strength] = [it for it in strengths_in(spot, found["cell"]) if it["place"] == found["place"]]
    if json:
        print_json({**result, "hand": {**found, **strength}})
    else:
        print_hand(make_console(), result, seats, strength, "In the model.")


@app.command()
def exploitability(
    file: Annotated[Path | None, typer.Argument(help=_STRATEGY, show_default=False)] = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Compute the exact best response to a strategy: how much the perfect opponent wins."""
    from badugi.solver import load_strategy
    from badugi.solver.exploitability import measure, rows_of
    from badugi.terminal.solver import exploitability_text
    from badugi.terminal.style import make_console

    strategy = load_strategy(file)
    with make_console(stderr=True).status("Finding the best response", spinner="line"):
        figures, _ = measure(strategy.shape, rows_of(strategy), threads or cores())
    if json:
        print_json({"mbb_per_deal": figures.mbb_per_deal, **asdict(figures)})
        return
    print(f"A best response wins {exploitability_text(figures)}.")
    print(
        f"So the button's value is between {-figures.big_blind:.1f} and {figures.button:.1f} mbb. "
        "An mbb is 0.001 big blinds."
    )


@app.command()
def train(
    preset: Annotated[
        Literal["full", "medium", "small", "tiny"],
        typer.Option(help="A cap of 4 bets, as shipped; of 3; of 2; or of 1, with fewer draws."),
    ] = "full",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default PRESET.strategy.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Resumed if it exists. By default, beside --out."),
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100_000, help="By default, the preset's.")
    ] = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Solve the game with discounted CFR, and write a strategy file."""
    from badugi.solver.presets import PRESETS
    from badugi.solver.training import Training, TrainingNeeds, check_room, gigabytes
    from badugi.terminal.solver import duration, exploitability_text, training_progress
    from badugi.terminal.style import make_console
    from badugi.words.grammar import count_of

    began, chosen, console = time.monotonic(), PRESETS[preset], make_console(stderr=json)
    console.soft_wrap = True  # a path stays whole
    iterations, threads = iterations or chosen.iterations, threads or cores()
    out = out or Path(f"{preset}.strategy")
    checkpoint = checkpoint or out.parent / f"{out.stem}.checkpoint"
    check_room(preset, threads, out, checkpoint)
    with console.status("Preparing", spinner="line"):
        training = Training(chosen.shape, checkpoint, threads)
    if training.saved:
        console.print(f"Resuming from {checkpoint}, after {count_of(training.saved, 'iteration')}.")
    left = max(iterations - training.saved, 0)
    needs = TrainingNeeds.of(chosen.shape, left, threads)
    console.print(
        f"The {preset} preset: {count_of(left, 'iteration')} on {count_of(threads, 'thread')}.\n"
        f"It needs {gigabytes(needs.memory)} of memory, {gigabytes(needs.disk)} of disk "
        f"and about {duration(needs.seconds)}."
    )
    try:
        with training_progress(console, training.saved, iterations) as report:
            training.run(iterations, report)
        with console.status("Packing", spinner="line"):
            strategy = training.pack(chosen.tolerance)
    except KeyboardInterrupt:
        saved = f"The same command resumes after iteration {training.saved}."
        console.print(f"Stopped. {saved if training.saved else 'There is no checkpoint yet.'}")
        raise typer.Exit(INTERRUPTED) from None
    strategy.save(out)
    figures, size = strategy.exploitability, out.stat().st_size
    assert figures is not None
    console.print(f"Packed:         {exploitability_text(figures)}")
    console.print(f"Wrote {out}, {gigabytes(size)}.")
    console.print(f"Delete {checkpoint} unless you mean to train further.")
    if json:
        seconds = time.monotonic() - began
        run = {"file": str(out), "bytes": size, "iterations": training.saved, "seconds": seconds}
        print_json({**run, "mbb_per_deal": figures.mbb_per_deal, **asdict(figures)})
