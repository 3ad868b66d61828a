"""`badugi master`: the learned strategy for every table."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from badugi.cli._options import INTERRUPTED, Json, print_json

app = typer.Typer(name="master", help="Train the learned strategy for every table.")


@app.command()
def train(
    preset: Annotated[
        Literal["full", "small", "tiny"],
        typer.Option(help="As shipped; a few minutes' worth; or just enough to see that it runs."),
    ] = "full",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="By default PRESET.networks. Checkpoints go beside it."),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=10**7,
            help="For each core, before any polishing. By default, the preset's.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0)] = 0,
    json: Json = False,
) -> None:
    """Learn by self-play on two cores, and write the networks. The same command resumes."""
    from badugi._envelope import check_writable
    from badugi.master import training
    from badugi.master.strategy import load_networks
    from badugi.terminal.master import show_training
    from badugi.terminal.style import make_console

    began, console = time.monotonic(), make_console(stderr=json)
    console.soft_wrap = True  # a path stays whole
    plans = {
        family: replace(plan, steps=steps or plan.steps, seed=seed)
        for family, plan in training.PLANS[preset].items()
    }
    totals = {family: plan.all_steps for family, plan in plans.items()}
    out = out or Path(f"{preset}.networks")
    check_writable(out)
    try:
        show_training(console, training.train(plans, out), totals)
    except KeyboardInterrupt:
        console.print("Stopped. The same command resumes from the last checkpoints.")
        raise typer.Exit(INTERRUPTED) from None
    decisions, size = load_networks(out).decisions, out.stat().st_size
    console.print(f"Wrote {out}, {size / 1e6:.1f} MB, learned from {decisions:,} decisions.")
    console.print(f"You may delete the checkpoints, {out}.*.checkpoint.")
    if json:
        seconds = time.monotonic() - began
        print_json({"file": str(out), "bytes": size, "decisions": decisions, "seconds": seconds})
