"""How sources are read, as the page shows it: the columns chosen, some works with their pictures, and what is lost."""

import base64
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.progress import Progress
from avantgarde._base.web.addresses import is_address, without_secrets
from avantgarde._base.words import date_label, shortened, year_label
from avantgarde.app.wording import Message, in_page_terms
from avantgarde.catalog.catalogue import Catalogue, read_catalogue
from avantgarde.catalog.formats.tables import SheetError, as_text
from avantgarde.catalog.options import Reading
from avantgarde.catalog.overview import flag_counts, periods, pile_ups, reason_counts
from avantgarde.catalog.sources import tables_of
from avantgarde.media import medium_for
from avantgarde.media.images.downloads import download_files
from avantgarde.media.images.embed import extract_features
from avantgarde.media.images.failures import Failures
from avantgarde.media.images.locate import find_files
from avantgarde.media.images.recipes import JPEG_KEYS, ImageEncoder
from avantgarde.media.options import Embedding
from avantgarde.media.protocol import usable
from avantgarde.media.workspace import open_workspace

_SHOWN, _PERIODS, _ROWS_FOR_EXAMPLES = 12, 12, 200
_FEW_PICTURES = (
    "Most works have no picture. Choose the --images, or their column under --image-column. If the works are texts, "
    "choose theirs under --text-column."
)


def preview(
    sources: list[str], reading: Reading, embedding: Embedding, progress: Progress, *, fetch: bool
) -> dict[str, Any]:
    """With `fetch`, the pictures and manifests that the sources only link to are downloaded."""
    try:
        catalogue = read_catalogue(sources, reading, progress, follow_links=fetch)
    except AvantgardeError as error:
        return _unread(sources, reading, error, progress)
    works, medium = catalogue.works.copy(), medium_for(catalogue, embedding)
    shown = works.year[usable(works)].sort_values(kind="stable").index
    shown = shown[np.linspace(0, len(shown) - 1, min(_SHOWN, len(shown))).astype(int)]
    faces, trouble = {}, None
    try:
        if medium.name == "images":
            faces = _pictures(catalogue, works, shown, reading, progress, fetch=fetch)
            if 2 * len(usable(works)) < len(usable(catalogue.works)):
                trouble = in_page_terms(_FEW_PICTURES)._asdict()
    except AvantgardeError as error:
        trouble = in_page_terms(str(error))._asdict()
    read = _overview(works) | {
        "kind": medium.name,
        "properties": medium.properties,
        "systems": [source.system for source in catalogue.sources if source.system],
        "columns": asdict(catalogue.sources[0].columns),
        "works": [_card(works.loc[row]) | faces.get(row, {}) for row in shown],
    }
    return {"trouble": trouble, "headings": _headings(catalogue.table), "read": read}


def _unread(sources: list[str], reading: Reading, error: AvantgardeError, progress: Progress) -> dict[str, Any]:
    """She needs her columns most when they could not be chosen for her."""
    # The page has its whole path at the top.
    name = sources[0] if is_address(sources[0]) else Path(sources[0]).name or sources[0]
    trouble = in_page_terms(str(error).replace(sources[0], name))
    if isinstance(error, SheetError):
        return {"trouble": trouble._asdict(), "sheets": error.sheets, "headings": []}
    if "images" in trouble.fields and Path(sources[0]).is_dir():
        return {"trouble": Message(trouble.text, [])._asdict(), "undatedFolder": sources[0], "headings": []}
    with warnings.catch_warnings(action="ignore"):
        tops = [table.head(_ROWS_FOR_EXAMPLES) for table in tables_of(sources, reading, progress)]
    headings = {heading["name"]: heading for top in tops for heading in _headings(top)}
    return {"trouble": trouble._asdict(), "headings": list(headings.values())}


def _headings(table: pd.DataFrame) -> list[dict[str, str]]:
    def example(cells: pd.Series) -> str:
        return shortened(without_secrets(next(filter(str.strip, as_text(cells)), "")), 32)

    return [{"name": str(name), "example": example(cells)} for name, cells in table.head(_ROWS_FOR_EXAMPLES).items()]


def _overview(works: pd.DataFrame) -> dict[str, Any]:
    dated = works[works.reason == ""]
    counts = {} if dated.empty else periods(dated.year, _PERIODS).value_counts(sort=False).to_dict()
    return {
        "rows": len(works),
        "ready": len(dated),
        "span": "" if dated.empty else date_label(dated.earliest.min(), dated.latest.max()),
        "periods": list(counts.items()),
        "skipped": [
            {"cause": in_page_terms(cause).text, "count": count, "example": shortened(without_secrets(example), 90)}
            for cause, count, example in reason_counts(works)
        ],
        "flags": flag_counts(dated),
        "pileUps": [[year_label(pile.year), pile.works] for pile in pile_ups(dated.year)[:5]],
    }


def _card(work: Any) -> dict[str, Any]:
    words = {name: shortened(work[name], 200) for name in ("id", "title", "artist", "date", "text")}
    return words | {"readAs": date_label(work.earliest, work.latest)}


def _pictures(
    catalogue: Catalogue, works: pd.DataFrame, shown: pd.Index, reading: Reading, progress: Progress, *, fetch: bool
) -> dict[int, dict[str, Any]]:
    """For each work shown, its `picture`, or why it `lacks` one. Works whose file is missing get that as a reason."""
    dated = usable(works)
    files, missing = find_files(catalogue, dated, reading.images)
    remote = [row for row in dated[works.image[dated].map(is_address).astype(bool)] if row not in files]
    missing |= dict.fromkeys(dated.difference([*files, *missing, *remote]), "no image")
    works.loc[list(missing), "reason"] = list(missing.values())
    failures = Failures(dict(zip(shown, works.image[shown], strict=True)), keep_going=True)
    linked = shown.intersection(remote)
    if fetch:
        files |= download_files(works.loc[linked], failures, progress, contact=reading.contact, keep_going=True)
    faces: dict[int, dict[str, Any]] = {row: {"linked": True} for row in linked if not fetch}
    faces |= {row: {"lacks": why} for row, why in (missing | failures.reasons).items() if row in shown}
    found = [row for row in shown if row in files]
    return faces | dict(zip(found, thumbnails([files[row] for row in found], progress), strict=True))


def thumbnails(files: list[Path], progress: Progress) -> list[dict[str, str]]:
    """For each file a `picture` that a browser can show, or why it `lacks` one."""
    reasons: dict[int, str] = {}
    with open_workspace(progress) as workspace:
        digests = extract_features(
            files, ["thumbnail"], ImageEncoder(), workspace, lambda at, why: reasons.update(dict.fromkeys(at, why))
        ).digests
        jpegs = [workspace.cache.get(JPEG_KEYS["thumbnail"], digest) for digest in digests]
    return [
        {"picture": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"} if jpeg else {"lacks": reasons[at]}
        for at, jpeg in enumerate(jpegs)
    ]
