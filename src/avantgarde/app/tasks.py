"""Each task as a call of the library, and its answer as plain data for the page. These run in a worker."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import avantgarde
from avantgarde._base.errors import AvantgardeError
from avantgarde._base.progress import Progress
from avantgarde.analyses import stored_findings
from avantgarde.analyses.confounds import confounds_report
from avantgarde.analyses.summary import smallness
from avantgarde.app.preview import preview, thumbnails
from avantgarde.app.wording import in_page_terms
from avantgarde.catalog.options import Reading
from avantgarde.draw.reports import Listing, Paragraph, Report
from avantgarde.explorer.public import Publication
from avantgarde.explorer.publish import write_anew
from avantgarde.explorer.site import is_of_this_build
from avantgarde.explorer.wording import aspect_label, title_of
from avantgarde.media.choices import LARGE_SIDE
from avantgarde.media.options import Embedding
from avantgarde.run import Run
from avantgarde.store import layout

if TYPE_CHECKING:
    from avantgarde.analyses.protocol import Finding, Result

Answer = dict[str, Any]


@dataclass(frozen=True)
class Context:
    folder: Path
    progress: Progress

    def file(self, name: str) -> Path:
        """Where the page can fetch it from."""
        self.folder.mkdir(exist_ok=True)
        return self.folder / name


def _read(
    context: Context, sources: list[str], *, fetch: bool = False, vectors: str | None = None, **options: Any
) -> Answer:
    return preview(sources, Reading(**options), Embedding(vectors=vectors), context.progress, fetch=fetch)


def _score(context: Context, **options: Any) -> Answer:
    return {"made": str(avantgarde.score_collection(progress=context.progress, **options).path)}


def _demo(context: Context, output: str) -> Answer:
    return {"made": str(avantgarde.run_demo(output, progress=context.progress).path)}


def _collect(context: Context, **options: Any) -> Answer:
    collected = avantgarde.collect(progress=context.progress, **options)
    return {
        "catalogue": str(collected.catalogue),
        "works": collected.works,
        "added": collected.added,
        "leftOut": [*collected.left_out.items(), *Counter(collected.failed.values()).most_common(3)],
    }


def _open(context: Context, run: str) -> Answer:
    """Looking at a run changes nothing in it, so the page of another version's is written elsewhere."""
    opened = Run(run)
    findings, site = stored_findings(opened), opened.path
    if not is_of_this_build(opened.path):
        context.progress("Preparing the page of a run that another version made", 0, 1)
        write_anew(site := context.file("site"), Publication(opened, findings), LARGE_SIDE)
    return {
        "data": str(site / layout.PAGE_DATA),
        "title": title_of(opened),
        "columns": list(map(str, opened.columns)),
        "aspects": [{"name": name, "label": aspect_label(name)} for name in opened.aspects],
        "found": [finding.view for finding in findings],
    }


def _summary(context: Context, run: str) -> Answer:
    opened = Run(run)
    cautions = [*confounds_report(opened), Paragraph(smallness(opened))]
    return {"cautions": _plain(cautions), "methods": opened.methods()}


def _map(context: Context, run: str, work: str, aspect: str | None = None) -> Answer:
    where = Run(run).explain(work, aspect=aspect, top=1).where
    return {"where": None if where is None else where.tolist()}


def _analyse(method: Callable[..., "Finding"], context: Context, run: str, **options: Any) -> Answer:
    finding = method(Run(run), progress=context.progress, **options)
    return _shown(finding, finding.file_stem, context)


def _place(context: Context, run: str, file: str, **options: Any) -> Answer:
    opened, name = Run(run), Path(file).name
    try:
        placed = opened.place(file, progress=context.progress, **options)
    except AvantgardeError as error:
        # She knows the file by its name, not by where it was received.
        raise AvantgardeError(str(error).replace(file, name)) from error
    placed = replace(placed, table=placed.table.assign(file=placed.table.file.str.replace(file, name)))
    face = thumbnails([Path(file)], context.progress)[0] if opened.record["kind"] == "images" else {}
    return _shown(placed, "placed", context) | face


def _export(context: Context, run: str, file: str, **options: Any) -> Answer:
    context.progress("Writing the file", 0, 1)
    published = Run(run).export(context.file(file), **options)
    return {"files": [file], "published": [in_page_terms(line).text for line in published]}


def _timeline(context: Context, run: str, output: str, **options: Any) -> Answer:
    Run(run).timeline(context.file(output), **options)
    return {"files": [output], "published": []}


def _shown(result: "Result", stem: str, context: Context) -> Answer:
    files = [f"{stem}.png", f"{stem}.csv"]
    for name in files:
        result.save(context.file(name))
    return {"report": _plain(result.report()), "files": files}


def _plain(report: Report) -> list[Answer]:
    return [
        block._asdict()
        if isinstance(block, Listing)
        else {"text": in_page_terms(block.text).text, "style": block.style}
        for block in report
        if isinstance(block, Listing) or block.text
    ]


_TASKS: dict[str, Callable[..., Answer]] = {
    "read": _read,
    "score": _score,
    "demo": _demo,
    "collect": _collect,
    "open": _open,
    "summary": _summary,
    "map": _map,
    "artists": partial(_analyse, Run.artists),
    "periods": partial(_analyse, Run.periods),
    "validate": partial(_analyse, Run.validate),
    "check-dates": partial(_analyse, Run.check_dates),
    "time-machine": partial(_analyse, Run.time_machine),
    "stability": partial(_analyse, Run.stability),
    "place": _place,
    "export": _export,
    "timeline": _timeline,
}


def perform(progress: Progress, task: str, folder: str, options: dict[str, Any]) -> Answer:
    return _TASKS[task](Context(Path(folder), progress), **options)
