"""Puts a finding's files in its run."""

import shutil
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from avantgarde._base.errors import AvantgardeWarning
from avantgarde._base.progress import Progress
from avantgarde._base.words import file_name
from avantgarde.analyses import stored_findings
from avantgarde.analyses.protocol import Finding
from avantgarde.draw.drawings import pixels_of, write_drawing
from avantgarde.store import layout
from avantgarde.store.folder import RunFolder
from avantgarde.store.tables import write_csv
from avantgarde.store.writing import Draft, adding, side_jobs

PageWriter = Callable[[RunFolder, Sequence[Finding], Draft], None]


def keep(finding: Finding, update_page: PageWriter, progress: Progress) -> None:
    run, drawing = finding.run, pixels_of(finding.draw()) if finding.keeps_figure else None
    with adding(run.path, "analysis", progress) as draft, side_jobs() as meanwhile:
        # The writer that we waited for may have been a new scoring. The work is kept, but not as that scoring's.
        ending = "" if (current := run.is_current) else "-earlier-scoring"
        for stem, table in finding.tables().items():
            meanwhile(write_csv, table, draft.file(f"{stem}{ending}.csv"))
        if drawing is not None:
            meanwhile(write_drawing, drawing, draft.file(f"{finding.file_stem}{ending}.png"))
        if not current:
            draft.role = "named"
        else:
            earlier = stored_findings(run)
            _store(finding, earlier, draft)
            others = [other for other in earlier if other.file_stem != finding.file_stem]
            update_page(run, [finding, *others], draft)
    if not current:
        note = f"{run.path} was scored again meanwhile, so these results are kept as {finding.file_stem}{ending}.csv."
        warnings.warn(note, AvantgardeWarning, stacklevel=3)


def _store(finding: Finding, earlier: Sequence[Finding], draft: Draft) -> None:
    for stem, table in finding.stored_tables().items():
        stored = table.copy(deep=False)
        stored.attrs = table.attrs | {"aspect": finding.aspect}
        stored.to_parquet(draft.file(f"{layout.STORED_ANALYSES}/{stem}.parquet"))
    for other in earlier:
        if other.file_stem == finding.file_stem and (ending := _difference(other, finding)):
            for path in filter(Path.is_file, (draft.run / name for name in other.files)):
                shutil.copyfile(path, draft.file(f"{path.stem}{ending}{path.suffix}"))


def _difference(earlier: Finding, later: Finding) -> str:
    """The answer to another question is not replaced, but keeps its files under a name that says which it was."""

    def question(finding: Finding) -> tuple[str, ...]:
        by = finding.grouped_by
        return f"by-{file_name(by)}" if by else "", finding.table.attrs.get("measure", ""), finding.aspect

    asked = question(earlier)
    return "".join(f"-{part}" for part in asked if part) if asked != question(later) else ""
