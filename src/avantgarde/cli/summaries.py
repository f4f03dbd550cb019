"""What `inspect` and `score` print."""

from typing import Any

import pandas as pd

from avantgarde._base.words import date_label, shortened, year_label
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.overview import flag_counts, periods, pile_ups, reason_counts
from avantgarde.draw.terminal import say, show_table

_BAR_WIDTH = 30


def show_reading(catalogue: Catalogue) -> None:
    works = catalogue.works
    for source in catalogue.sources:
        say(f"{source.place}: {len(source.table):,} rows{source.system and f', recognised as {source.system}'}", "bold")
        say(f"  {columns_line(vars(source.columns))}")
    dated = works[works.reason == ""]
    if not dated.empty:
        say(f"{len(dated):,} dated works, {date_label(dated.earliest.min(), dated.latest.max())}.")
        counts = periods(dated.year, 12).value_counts(sort=False)
        bars = [
            (period, f"{count:,}", "█" * -(-_BAR_WIDTH * count // counts.max())) for period, count in counts.items()
        ]
        show_table("Works per period", ["period", ">works", ""], bars)
        show_table(
            "First works",
            ["id", "date", "artist", "title"],
            [(work.id, *_as_read(work)) for work in dated.head(5).itertuples()],
        )
        say()
    show_cautions(dated)
    show_skipped(works, "Rows that would be skipped")


def columns_line(columns: dict[str, Any]) -> str:
    names = {role: " + ".join(name) if isinstance(name, tuple | list) else name for role, name in columns.items()}
    return "Columns: " + ", ".join(f'{role.replace("_", " ")} = "{name}"' for role, name in names.items() if name) + "."


def show_cautions(works: pd.DataFrame) -> None:
    for pile in pile_ups(works.year)[:5]:
        say(
            f"Pile-up: {pile.works:,} works fall on {year_label(pile.year)}, against {pile.usual:.1f} a year around "
            "it. That may be a default, or a century given as one year."
        )
    if flags := flag_counts(works):
        say("Flagged: " + ", ".join(f"{count:,} {flag}" for flag, count in flags) + ".")


def show_skipped(rows: pd.DataFrame, title: str) -> None:
    if counts := reason_counts(rows):
        lines = [(f"{count:,}", cause, shortened(example, 70)) for cause, count, example in counts]
        show_table(title, [">rows", "reason", "for example"], lines)


def _as_read(work: Any) -> tuple[str, str, str]:
    """With our reading of the date and not its wording, since that is what the user is checking."""
    return date_label(work.earliest, work.latest), shortened(work.artist, 28), shortened(work.title, 44)
