"""`time-machine`: what each group gains by being moved, beside its control."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.progress import Progress
from avantgarde._base.words import listing, shortened, year_label
from avantgarde.analyses.options import Moves
from avantgarde.analyses.protocol import Finding
from avantgarde.catalog.descriptive import STYLE_WORDS, is_about
from avantgarde.catalog.overview import periods
from avantgarde.draw.drawings import Drawing
from avantgarde.draw.reports import Listing, Paragraph, Report
from avantgarde.store.folder import RunFolder

_PERIOD = "period"
_MOVES = {"back": "Moved back to", "wander": "Moved at random around", "forward": "Moved forward to"}


@dataclass(frozen=True, eq=False, repr=False)
class TimeMachine(Finding):
    """A row for each group and move: means over the runs, with their deviations."""

    stem, view = "time-machine", "machine"
    keeps_figure = True

    def tables(self) -> dict[str, pd.DataFrame]:
        return {self.stem: self.table.round(3)}

    def report(self) -> Report:
        attrs, headings = self.table.attrs, [">works", ">gain", ">increased", ">control's gain", ">percentile there"]
        report: Report = [
            Listing(
                f"{rows.move.iloc[0].capitalize()}: to about {year_label(rows.destination.iloc[0])} "
                f"(± {attrs['spread']:g} years)",
                [attrs["by"], *headings, ">control's"],
                list(map(_cells, rows.itertuples())),
            )
            for _, rows in self.table.groupby("move", sort=False)
        ]
        note = "The control has the vectors shuffled among the works: what it gains comes from position alone."
        report += [Paragraph(), Paragraph(note, "dim")]
        return report + [Paragraph(self._left_out(12))] * bool(attrs["too_small"])

    def _left_out(self, most: int) -> str:
        moved, groups = self.table.attrs["moved"], listing(self.table.attrs["too_small"], most)
        return f"Skipped, with fewer than the {moved} works that a run moves: {groups}."

    def draw(self) -> Drawing:
        from avantgarde.analyses.time_machine.figure import time_machine_figure

        return time_machine_figure(self.table)

    def page_data(self, places: np.ndarray) -> dict[str, Any]:
        attrs = self.table.attrs
        return {
            "summary": f"In each of {attrs['runs']} runs, {attrs['moved']} works of one group were given a false date, "
            "and the collection was scored again. Gain is the change in those works' creativity: works from the future "
            "should gain, and works from the past lose. The control, in grey, has all likenesses shuffled, so what it "
            "gains comes from position alone. Their percentile among the works native to the new date is the "
            "better test.",
            "leftOut": self._left_out(200) * bool(attrs["too_small"]),
            "moves": [
                {
                    "heading": f"{_MOVES[str(move)]} {year_label(rows.destination.iloc[0])}",
                    "rows": list(map(_page_row, rows.to_dict("records"))),
                }
                for move, rows in self.table.groupby("move", sort=False)
            ],
        }


def _page_row(row: dict[Any, Any]) -> dict[str, Any]:
    def outcome(name: str, form: str) -> dict[str, Any]:
        mean, deviation = np.nan_to_num([row[name], row[f"{name}_sd"]]).tolist()
        text = "none" if pd.isna(row[name]) else form.format(mean)
        return {"text": text, "low": mean - deviation, "at": mean, "high": mean + deviation}

    forms = {"gain": "{:+.1f}%", "percentile": "{:.0f}"}
    outcomes = {name: [outcome(name, form), outcome(f"control_{name}", form)] for name, form in forms.items()}
    return {"group": row["group"], "works": row["works"]} | outcomes


def run_time_machine(
    run: RunFolder, by: str | None, options: Moves, aspect: str | None, progress: Progress
) -> TimeMachine:
    from avantgarde.analyses.time_machine.moves import move_groups

    by = by or next((heading for heading in run.columns.columns if is_about(heading, STYLE_WORDS)), None)
    heading, groups = run.groups(by) if by else (_PERIOD, [[name] for name in periods(run.works.year, 8).tolist()])
    table = move_groups(run.mapped_scores(aspect), groups, options, progress)
    table.attrs["by"] = heading
    return TimeMachine(run, run.aspect(aspect), table)


def _cells(row: Any) -> tuple[str, ...]:
    def spread(mean: float, deviation: float, sign: str = "") -> str:
        return f"{mean:{sign}.1f}%" + ("" if pd.isna(deviation) else f" ± {deviation:4.1f}")

    return (
        shortened(row.group, 36),
        f"{row.works:,}",
        spread(row.gain, row.gain_sd, "+"),
        spread(row.increased, row.increased_sd),
        spread(row.control_gain, row.control_gain_sd, "+"),
        f"{row.percentile:.0f}",
        f"{row.control_percentile:.0f}",
    )
