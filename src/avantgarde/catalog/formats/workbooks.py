"""Reads the catalogue's sheet from an Excel or OpenDocument workbook."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import iterparse
from zipfile import BadZipFile, ZipFile

import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.words import fold, listing
from avantgarde.catalog.columns.headings import heading_kinds
from avantgarde.catalog.formats.headers import HEAD_ROWS, find_header
from avantgarde.catalog.formats.tables import SheetError, cell_text, under_header
from avantgarde.catalog.options import Reading

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class _Merge(NamedTuple):
    """Both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


class _Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    merges: list[_Merge]
    """Counted from its first cell."""
    is_hidden: bool


def read_workbook(path: Path, reading: Reading) -> pd.DataFrame:
    """The one sheet that has dates, or the one asked for."""
    from python_calamine import CalamineError, PasswordError

    try:
        found = list(_sheets(path, reading.sheet))
        sheets = {sheet.name: _table(sheet.rows, sheet.merges, reading) for sheet in found}
    except PasswordError as error:
        raise AvantgardeError(f"{path} is protected by a password. Save a copy without one.") from error
    except (CalamineError, BadZipFile, SyntaxError, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise AvantgardeError(f"{path} is not a readable workbook ({error}). Save it again as .xlsx.") from error
    hidden = {sheet.name for sheet in found if sheet.is_hidden}
    merits = {name: (_datedness(sheet), name not in hidden) for name, sheet in sheets.items()}
    if len(choice := [name for name in sheets if merits[name] == max(merits.values())]) > 1:
        raise SheetError(
            f"{path} has several sheets that could be the catalogue, {listing(choice)}: choose with --sheet.", sheets
        )
    return sheets[choice[0]] if choice else pd.DataFrame()


def _datedness(sheet: pd.DataFrame) -> int:
    """2 with numbers under a heading for dates, and 1 with the heading alone, as in a sheet of instructions."""
    dates = [sheet[heading] for heading in sheet.columns if heading_kinds(heading) & {"date", "making"}]
    return bool(dates) + any(cells.str.contains("[0-9]").any() for cells in dates)


def _sheets(path: Path, wanted: str | None) -> Iterator[_Sheet]:
    """Each sheet with more than one row."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with CalamineWorkbook.from_path(path) as workbook:
        # The library gives no merges for OpenDocument.
        in_ods = _ods_merges(path) if path.suffix.lower() == ".ods" else None
        names = [name for name in workbook.sheet_names if fold(wanted or name).strip() == fold(name).strip()]
        if wanted and not names:
            held = workbook.sheet_names
            raise SheetError(f'{path} has no sheet "{wanted}" (--sheet). It has {listing(held)}.', held)
        shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=in_ods is None)
            rows = [list(map(cell_text, row)) for row in sheet.to_python()]
            if len(rows) > 1 and sheet.start:
                merges = [_Merge(*a, *b) for a, b in sheet.merged_cell_ranges] if in_ods is None else in_ods[name]
                top, left = sheet.start
                merges = [_Merge(a - top, b - left, c - top, d - left) for a, b, c, d in merges]
                yield _Sheet(name, rows, merges, is_hidden=name not in shown)


def _table(rows: list[list[str]], merges: list[_Merge], reading: Reading) -> pd.DataFrame:
    width = len(rows[0])
    merges = [merge for merge in merges if 0 <= merge.top < len(rows) and 0 <= merge.left < width]
    across = {
        (merge.top, column)
        for merge in merges
        if merge.top < HEAD_ROWS
        for column in range(merge.left + 1, min(merge.right + 1, width))
    }
    header = find_header(rows[:HEAD_ROWS], reading, across)
    # A row that is empty but for a merge from above only gives that work more height.
    has_cells = [any(map(str.strip, row)) for row in rows] if merges else []
    for top, left, bottom, _ in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if top >= header.body and has_cells[row]:
                rows[row][left] = rows[top][left]
    return under_header(pd.DataFrame(rows, dtype="str"), header)


def _ods_merges(path: Path) -> dict[str, list[_Merge]]:
    sheets: dict[str, list[_Merge]] = {}
    merges: list[_Merge] = []
    row = 0
    with ZipFile(path) as archive, archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_TABLE}table-row":
                column = 0
                for cell in element:
                    down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
                    if down * across > 1:
                        merges.append(_Merge(row, column, row + down - 1, column + across - 1))
                    column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                row += int(element.get(f"{_TABLE}number-rows-repeated", 1))
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheets[element.get(f"{_TABLE}name", "")], merges, row = merges, [], 0
    return sheets
