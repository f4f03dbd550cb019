"""Opens one source, of whatever kind, as a table with its columns chosen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.progress import Progress
from avantgarde._base.web.addresses import is_address
from avantgarde.catalog.columns.choice import IMAGE_SUFFIXES, Columns, choose_columns
from avantgarde.catalog.columns.image_tables import image_table_of, with_images
from avantgarde.catalog.columns.layout import read_layout
from avantgarde.catalog.formats import iiif
from avantgarde.catalog.formats.delimited import read_delimited
from avantgarde.catalog.formats.folders import TEXT_SUFFIXES, files_under, read_folder
from avantgarde.catalog.formats.lido import read_lido
from avantgarde.catalog.formats.record_folders import read_record_folder
from avantgarde.catalog.formats.records import JSON_SUFFIXES, parse_json, records_table
from avantgarde.catalog.formats.signatures import head_of, refuse_lfs_pointer, text_format
from avantgarde.catalog.formats.tables import decode, read_parquet
from avantgarde.catalog.formats.unquoted import read_unquoted
from avantgarde.catalog.formats.workbooks import WORKBOOKS, read_workbook
from avantgarde.catalog.museums.options import collected_catalogue
from avantgarde.catalog.options import Reading

MOST_FILE_BYTES = 8 << 30


@dataclass(frozen=True)
class Source:
    place: str
    table: pd.DataFrame
    columns: Columns
    folder: Path | None = None
    """What file names are relative to."""
    text_files: bool = False
    """The files it names are texts, not images."""
    trusted_origins: list[str] | str = ""
    """For each row, the one private server that its image may come from; "" trusts the image's own."""
    reasons: list[str] | str = ""
    """For each row, why it is already known to be unusable."""
    reading: dict[str, pd.Series] = field(default_factory=dict)
    """Cleaned text cells, row for row, that stand in for the chosen column's: "id", "title", "artist", "image", "date"
    or "date_end". A newline parts the makers in "artist", and nothing else does."""
    files: tuple[Path, ...] = ()
    """Every local file that was read as catalogue."""
    system: str = ""
    """The name of the system that wrote it, if its headings tell."""

    @property
    def name(self) -> str:
        """What a run may show of the place: no folders of the user's machine, and no passwords in an address."""
        return urlsplit(self.place).hostname or "" if is_address(self.place) else Path(self.place).resolve().name


@dataclass(frozen=True)
class _Table:
    """Rows whose columns are still to be chosen."""

    place: str
    rows: pd.DataFrame
    folder: Path
    files: tuple[Path, ...]

    def source(self, reading: Reading) -> Source:
        if self.rows.empty:
            raise AvantgardeError(
                f"{self.place} has no rows. A catalogue needs a row of headings and one row for each work."
            )
        columns, cells, system = read_layout(self.rows, reading, self.place)
        return Source(self.place, self.rows, columns, self.folder, reading=cells, files=self.files, system=system)


def open_sources(
    places: Sequence[str], reading: Reading, progress: Progress, *, follow_links: bool
) -> tuple[Source, ...]:
    """Each place once, in order. A table of images joins the works that it shows, and is no source of its own."""
    opened = {place: _open(place, reading, progress, follow_links=follow_links) for place in dict.fromkeys(places)}
    for place, images in list(opened.items()):
        if isinstance(images, _Table) and (system := image_table_of(images.rows)):
            for other, works in list(opened.items()):
                if isinstance(works, _Table) and (rows := with_images(works.rows, images.rows, system)) is not None:
                    opened[other] = replace(works, rows=rows, files=works.files + images.files)
                    opened.pop(place, None)
            if place in opened and not reading.date_column:
                raise AvantgardeError(
                    f"{place} has no date of making: it is the {system.name}'s table of images, and its dates are the "
                    "records'. Give it together with the table of objects."
                )
    return tuple(one.source(reading) if isinstance(one, _Table) else one for one in opened.values())


def tables_of(places: Sequence[str], reading: Reading, progress: Progress) -> Iterator[pd.DataFrame]:
    """The rows of each place that can be opened, even where `open_sources` could not choose their columns."""
    opening = Reading(
        sheet=reading.sheet, encoding=reading.encoding, contact=reading.contact, each_canvas=reading.each_canvas
    )
    for place in dict.fromkeys(places):
        # An address that failed without any choice of hers would only be waited for a second time.
        if is_address(place) and opening == reading:
            continue
        with suppress(AvantgardeError):
            opened = _open(place, opening, progress, follow_links=False)
            yield opened.rows if isinstance(opened, _Table) else opened.table


def _open(place: str, reading: Reading, progress: Progress, *, follow_links: bool) -> Source | _Table:
    if is_address(place):
        return _iiif_source(None, place, reading, progress, follow_links=True)
    place = collected_catalogue(place)
    path = Path(place)
    if path.is_dir():
        return _open_folder(place, reading, progress)
    _check_file(path)
    head = head_of(path)
    refuse_lfs_pointer(head, path)
    if path.suffix.lower() not in JSON_SUFFIXES:
        return _Table(place, _read_table(path, head, reading), path.parent, (path,))
    document = parse_json(decode(path, reading.encoding), place)
    if iiif.kind_of(document):
        return replace(_iiif_source(document, place, reading, progress, follow_links=follow_links), files=(path,))
    return _Table(place, records_table(document, place, reading.sheet), path.parent, (path,))


def _read_table(path: Path, head: str, reading: Reading) -> pd.DataFrame:
    suffix = path.suffix.lower()
    if suffix in (".parquet", ".pq"):
        return read_parquet(path)
    if suffix in WORKBOOKS:
        return read_workbook(path, reading)
    form = text_format(path, head)
    if form == "xml":
        return read_lido(path, reading.encoding)
    if form:
        # The parsers are slow to import, and most catalogues are tables.
        from avantgarde.catalog.formats.references import read_references

        return read_references(decode(path, reading.encoding), form, path)
    table = read_unquoted(path, head, reading.encoding)
    return read_delimited(path, reading) if table is None else table


def _open_folder(place: str, reading: Reading, progress: Progress) -> Source | _Table:
    """Its pictures or texts are the works, unless JSON files far outnumber them or only those hold dates."""
    folder = Path(place)
    names = files_under(folder, (*JSON_SUFFIXES, *IMAGE_SUFFIXES, *TEXT_SUFFIXES))
    records, images = ([n for n in names if n.lower().endswith(ends)] for ends in (JSON_SUFFIXES, IMAGE_SUFFIXES))

    def by_records() -> _Table:
        rows = read_record_folder(folder, records, images, reading, progress)
        return _Table(place, rows, folder, tuple(folder / name for name in records))

    if 3 * len(records) > 2 * len(names):
        return by_records()
    try:
        table, known, text_files, reasons = read_folder(folder)
    except AvantgardeError:
        if records:
            with suppress(AvantgardeError):
                return by_records().source(reading)
        raise
    return Source(place, table, choose_columns(table, reading, place, known), folder, text_files, reasons=reasons)


def _check_file(path: Path) -> None:
    if not path.exists():
        raise AvantgardeError(f"{path} does not exist. Give a catalogue file, a folder of images or a IIIF address.")
    if path.suffix.lower() in (*IMAGE_SUFFIXES, ".npy", ".zip", ".gz", ".pdf", ".docx", ".numbers"):
        raise AvantgardeError(
            f"{path} is not a kind of catalogue that can be read. Give CSV, TSV, Excel, Parquet, JSON, LIDO, RIS or "
            "BibTeX, or a folder."
        )
    if path.stat().st_size > MOST_FILE_BYTES:
        raise AvantgardeError(f"{path} is over the limit of {MOST_FILE_BYTES >> 30} GB. Export fewer columns or rows.")


def _iiif_source(document: Any, place: str, reading: Reading, progress: Progress, *, follow_links: bool) -> Source:
    # httpx is slow to import, and most catalogues are tables.
    from avantgarde.catalog.formats.iiif_crawl import read_iiif

    return Source(**read_iiif(document, place, reading, progress, follow_links=follow_links))
