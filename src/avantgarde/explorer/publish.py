"""Writes a run's explorer: in the run, or packed for a web host."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from avantgarde._base.errors import AvantgardeError
from avantgarde.analyses import stored_findings
from avantgarde.analyses.protocol import Finding
from avantgarde.explorer.maps import leading_maps, stored_maps, write_maps
from avantgarde.explorer.pictures import LARGE, stored_large, write_large
from avantgarde.explorer.public import Publication
from avantgarde.explorer.site import is_of_this_build, page_order, write_findings, write_site
from avantgarde.media.cache.entries import Cache
from avantgarde.media.choices import LARGE_SIDE, MOST_LARGE, THUMBNAIL_SIDE
from avantgarde.store.folder import RunFolder
from avantgarde.store.layout import PAGE_DATA, PAGE_FILES
from avantgarde.store.ledger import names_under
from avantgarde.store.writing import Draft, named_output


def write_explorer(
    run: RunFolder,
    findings: Sequence[Finding],
    folder: Path,
    large: Callable[[np.ndarray], Iterable[bytes]],
    cache: Cache,
) -> None:
    """`large` gives the larger pictures of some of the run's works."""
    write_site(folder, publication := Publication(run, findings))
    ids, rows = publication.works.id, page_order(run)[: min(MOST_LARGE, len(run.works))]
    write_large(folder / PAGE_DATA, zip(ids.iloc[rows], large(rows), strict=True))
    write_maps(folder / PAGE_DATA, run, leading_maps(run, ids.tolist(), cache))


def update_explorer(run: RunFolder, findings: Sequence[Finding], draft: Draft) -> None:
    """Only the view of the first finding, unless the page is of another build, which could not show it."""
    if is_of_this_build(run.path):
        write_findings(draft.folder, Publication(run, findings), findings[0].view)
        return
    write_anew(draft.folder, Publication(run, findings), None)
    held = set(names_under(run.path, f"{PAGE_FILES}/")) if (run.path / PAGE_FILES).is_dir() else set()
    draft.outdated_names = frozenset(name for name in held if not name.startswith(f"{PAGE_DATA}/{LARGE}"))
    if f"{PAGE_DATA}/{LARGE}.js" not in held:
        write_large(draft.folder / PAGE_DATA, [])


def write_anew(folder: Path, publication: Publication, picture_size: int | None) -> int:
    """With the maps and the larger pictures that the run's own page holds, since only a scoring can make those.

    Gives how many works have pictures of `picture_size`. With None, those pictures' files are not written.
    """
    run, data, ids = publication.run, folder / PAGE_DATA, publication.works.id
    write_site(folder, publication)
    write_maps(data, run, stored_maps(run.path / PAGE_DATA, ids))
    if picture_size is None:
        return 0
    return write_large(
        data, stored_large(run.path / PAGE_DATA, ids, picture_size) if picture_size > THUMBNAIL_SIDE else []
    )


def pack_explorer(
    run: RunFolder, path: Path, more_columns: Sequence[str], picture_size: int, *, confidential: bool
) -> list[str]:
    """Written afresh, so that nothing that was put into the run's own folder can travel with it."""
    if not THUMBNAIL_SIDE <= picture_size <= LARGE_SIDE:
        raise AvantgardeError(f"picture_size is {picture_size}, but must be from {THUMBNAIL_SIDE} to {LARGE_SIDE}.")
    publication = Publication(run, stored_findings(run), more_columns, confidential, is_packed=True)
    with TemporaryDirectory() as temporary:
        enlarged = write_anew(folder := Path(temporary), publication, picture_size)
        # Most of it is base64, of which a harder search for repeats finds none.
        with named_output(run.path, path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=2) as archive:
            for name in sorted(names_under(folder)):
                archive.write(folder / name, name)
    return publication.contents(enlarged, picture_size)
