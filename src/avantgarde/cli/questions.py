"""The commands that start from a run folder. Each imports its work only when it runs."""

import re
from pathlib import Path
from typing import Annotated

import typer

from avantgarde.errors import AvantgardeError

RunPath = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")]
AspectName = Annotated[str | None, typer.Option("--aspect", help="One of the run's aspects. Default: its first.")]


def timeline(
    run: RunPath,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .png, .svg or .pdf file.")],
    period: Annotated[str | None, typer.Option(help="Zoom into these years, as 1850..1950.")] = None,
    aspect: AspectName = None,
) -> None:
    """Draw the timeline again, for a period or in another format."""
    from avantgarde.cli.terminal import say
    from avantgarde.run.run import Run

    Run(run).timeline(output, period=_years(period) if period else None, aspect=aspect)
    say(f"Wrote {output}.")


def _years(period: str) -> tuple[float, float]:
    found = re.fullmatch(r"\s*(-?\d+(?:\.\d+)?)\s*(?:\.\.|[-–:,])\s*(-?\d+(?:\.\d+)?)\s*", period)
    if not found or float(found[1]) > float(found[2]):
        raise AvantgardeError(f'--period is "{period}", but must be a first and a last year, as in 1850..1950.')
    return float(found[1]), float(found[2])
