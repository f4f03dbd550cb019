"""A finished run, and everything that can be asked of it."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from avantgarde.run.folder import RunFolder

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Run(RunFolder):
    """Open one with `Run(path)`. Methods import what they need, so that each command loads only its own part."""

    def timeline(
        self,
        path: str | PathLike[str] | None = None,
        *,
        period: tuple[float, float] | None = None,
        aspect: str | None = None,
    ) -> "Figure":
        """The paper's Figure 2, for all years or a `period`; saved if a .png, .svg or .pdf path is given."""
        from avantgarde.report.figures import save_figure
        from avantgarde.report.timeline import timeline_figure

        aspect = self.aspect(aspect)
        seen = f" ({aspect})" if self.record["kind"] == "images" and aspect != "overall" else ""
        title = f"Creativity over time{seen}: {self.record['name']}"
        figure = timeline_figure(self.scored_works(aspect), self.thumbnails or None, title=title, period=period)
        if path is not None:
            save_figure(figure, Path(path))
        return figure
