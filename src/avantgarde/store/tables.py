"""Our tables as CSV that a spreadsheet opens safely."""

import codecs
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from avantgarde._base.threads import blocks
from avantgarde.catalog.formats.tables import as_text, unused_name

_FORMULA = r"^(?:\s*[=+\-@]|[\t\r])"
_PLAIN_NUMBER = r"^-\d+(?:\.\d+)?(?:[eE][-+]?\d+)?$"
_CHUNK_ROWS = 50_000


def with_own_columns(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """Our columns, then the user's. One that has our name but other contents comes back as NAME_original."""
    columns = {heading: ours[heading] for heading in ours.columns}
    for heading in theirs.columns:
        column = theirs[heading]
        if heading not in ours:
            columns[heading] = column
        elif not as_text(column).equals(as_text(ours[heading])):
            columns[unused_name(f"{heading}_original", {*columns, *theirs.columns})] = column
    return pd.DataFrame(columns)


def csv_text(table: pd.DataFrame) -> str:
    """An apostrophe goes before any text that a spreadsheet would run as a formula."""
    return b"".join(_csv_pieces(table)).decode()


def write_csv(table: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        # Without the byte-order mark, Excel reads UTF-8 as Windows-1252 and garbles the accents.
        file.write(codecs.BOM_UTF8)
        file.writelines(_csv_pieces(table))


def _joined(texts: pa.Array, between: str = "") -> pa.Buffer:
    """End to end in UTF-8, without making a Python string of each."""
    whole = pa.LargeListArray.from_arrays([0, len(texts)], texts)
    return pc.binary_join(whole, _text(between))[0].as_buffer()


def _arrow_text(column: pd.Series) -> pa.Array:
    """With "" for what is missing. Numbers have as few digits as give them back exactly."""
    cells = pa.array(column if column.dtype.kind in "fiu" else as_text(column))
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    return cells.cast(pa.large_string()).fill_null("")


def _side_by_side(*parts: pa.Array | str, between: str = "") -> pa.Array:
    """For each row, its parts joined. A string is the same in every row."""
    return pc.binary_join_element_wise(*(_text(part) if isinstance(part, str) else part for part in (*parts, between)))


def _text(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())


def _csv_pieces(table: pd.DataFrame) -> Iterator[bytes | pa.Buffer]:
    # Arrow formats and joins whole columns at a time, several times faster than DataFrame.to_csv.
    yield from (_joined(_cells(pd.Series(table.columns, dtype="str")), ","), b"\n")
    for rows in blocks(len(table), _CHUNK_ROWS):
        lines = _side_by_side(*(_cells(column) for _, column in table.iloc[rows].items()), between=",")
        yield from (_joined(lines, "\n"), b"\n")


def _cells(column: pd.Series) -> pa.Array:
    cells = _arrow_text(column)
    if column.dtype.kind in "fiu":
        return cells
    if pc.any(risky := pc.match_substring_regex(cells, _FORMULA)).as_py():
        is_formula = pc.and_not(risky, pc.match_substring_regex(cells, _PLAIN_NUMBER))
        cells = pc.if_else(is_formula, _side_by_side("'", cells), cells)
    # Semicolons and tabs too: where a spreadsheet splits on those, they could start a cell with a formula.
    if pc.any(quoted := pc.match_substring_regex(cells, r'[",;\t\r\n]')).as_py():
        cells = pc.if_else(quoted, _side_by_side('"', pc.replace_substring(cells, '"', '""'), '"'), cells)
    return cells
