"""What the readers of tables share, and Parquet. Cells stay as typed; only Parquet's columns keep a type."""

import json
import math
import re
import warnings
from collections.abc import Container, Iterable
from datetime import datetime, time
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from avantgarde._base.errors import AvantgardeError, AvantgardeWarning
from avantgarde._base.words import listing, shortened
from avantgarde.catalog.formats.headers import Header

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Beyond these, a character of Windows-1252 is a common letter of some other encoding: ø is the Czech ř.
_IN_DOUBT = re.compile("[^\0-\x7fàáâäçéêëíîïóôöúüßÀÁÄÇÉÖÜ‘’“”„–—…«»°©®€×\xa0]")
_CONSONANT = "[b-df-hj-np-tv-z]"
# Where Western languages put those letters and the others do not: Fidèle, Krøyer, Niño, João, Niccolò; and signs.
_WESTERN = re.compile(
    rf"(?i)(?<={_CONSONANT}|[iuo])è(?={_CONSONANT}{{1,3}}u?e|s\b)|(?<![aeiou])[èò]\b|(?<=[io])ù\b|(?<=s)ì\b"
    rf"|(?<![aeiouáéíóú])[øåæ](?={_CONSONANT}|\b)|(?<=[hlj])ø(?=i)|ñ(?=[aeiouáéíóú])|ã(?=[oe])|õ(?=e)|œ(?=[ui])"
    r"|(?<=o)û|û(?=[rlt])|(?<![^\W\d])[^\w\s](?![^\W\d])|(?<![^\W\d])[½¼¾](?![^\W\d])|(?<=[\dn])[ºª]\b|(?<=m)²"
)
_MOST_DOUBTS = 2000


class SheetError(AvantgardeError):
    """One of a file's sheets, or of its lists of records, must be chosen."""

    def __init__(self, message: str, sheets: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.sheets = list(sheets)


def decode(path: Path, encoding: str | None, doubts: dict[Path, list[str]] | None = None) -> str:
    """A file's text. Guesses are limited to three encodings, since among more "Pietà" comes out as "Pietŕ".

    A reader of many files gathers the words that may be garbled in `doubts`, for one `warn_of_encoding`.
    """
    from charset_normalizer import from_bytes

    data = path.read_bytes()
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            line = data.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else 0
            place = f"{path}, line {line}," if line else path
            raise AvantgardeError(f"{place} cannot be read as {encoding}: {error}. Give another --encoding.") from error
    # The first that fits, and not the library's favourite, which for UTF-8 with one odd sign can be Windows-1252.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if found is None or found.encoding == "cp1252":
        _refuse_damaged_utf8(path, data)
    if found is None:
        raise AvantgardeError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Name its encoding with --encoding, or save it as "
            "UTF-8."
        )
    text = str(found)
    if found.encoding == "cp1252" and (words := _doubtful_words(text)):
        if doubts is None:
            warn_of_encoding({path: words})
        else:
            doubts[path] = words
    return text


def warn_of_encoding(doubts: dict[Path, list[str]]) -> None:
    if not doubts:
        return
    path, words = next(iter(doubts.items()))
    others = f" (like {len(doubts) - 1:,} more of these files)" * (len(doubts) > 1)
    warnings.warn(
        f"{path}{others} is not UTF-8, and was read as Windows-1252, which gives {listing(words[:3])}. If that is "
        "wrong, name its --encoding: cp1250 for Central Europe, cp1251 for Cyrillic, mac_roman for an older Mac.",
        AvantgardeWarning,
        stacklevel=2,
    )


def _doubtful_words(text: str) -> list[str]:
    """None in a text that is plainly Western, though a rare name in it may break the rules."""
    letters = [found.start() for found in islice(_IN_DOUBT.finditer(text), _MOST_DOUBTS)]
    odd = [at for at in letters if not _WESTERN.match(text, at)]
    if len(odd) <= 0.1 * len(letters):
        return []
    parting = re.compile(r'[\s,;|"]')
    words = (parting.split(text[max(0, at - 30) : at])[-1] + parting.split(text[at : at + 30])[0] for at in odd)
    return list(dict.fromkeys(shortened(word, 30) for word in words))


def _refuse_damaged_utf8(path: Path, data: bytes) -> None:
    """Read as Windows-1252 for the sake of a few stray bytes, every accent in it would be garbled."""
    text = data.decode(errors="replace")
    strays = text.count("\ufffd")
    if 0 < strays <= len(text) - len(text.encode("ascii", "ignore")) - strays:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise AvantgardeError(
            f"{path}, line {line}: a character is not UTF-8, though most of the file is ({strays:,} in all). Type it "
            "again and save as UTF-8, or name the file's true --encoding."
        )


def cell_text(value: object) -> str:
    """A typed cell as a person would have typed it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | dict):
        flat = isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
        return "|".join(map(cell_text, value)) if flat else json.dumps(value, ensure_ascii=False, default=str)
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def as_text(column: pd.Series) -> pd.Series:
    """Any column as text, with "" for what is missing."""
    if pd.api.types.is_string_dtype(column.dtype) and column.dtype != object:
        return column.astype("str").fillna("")
    # Python's dates begin with the year 1, and Arrow's do not.
    if isinstance(column.dtype, pd.ArrowDtype) and _is_whole_number_or_plain_time(column.dtype):
        cells = column.astype(pd.ArrowDtype(pa.large_string())).astype("str").fillna("")
        return cells.str.replace(r"(?: 00:00:00)?(?:\.0+)?$", "", regex=True).rename(None)
    if column.dtype == np.float64:
        codes, numbers = pd.factorize(column, use_na_sentinel=False)
        return pd.Series(pd.array(list(map(cell_text, numbers.tolist())), "str").take(codes), column.index)
    return pd.Series([cell_text(None if cell is pd.NA else cell) for cell in column.tolist()], column.index, "str")


def _is_whole_number_or_plain_time(dtype: pd.ArrowDtype) -> bool:
    kind = dtype.pyarrow_dtype
    return bool(pa.types.is_integer(kind) or pa.types.is_date(kind) or (pa.types.is_timestamp(kind) and not kind.tz))


def distinct_rows(*columns: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """A number for each row's combination of cells, and for each number a row that has it."""
    codes = pd.factorize(columns[0])[0]
    for column in columns[1:]:
        codes = pd.factorize(codes * len(column) + pd.factorize(column)[0])[0]
    rows = np.empty(codes.max(initial=-1) + 1, np.intp)
    rows[codes] = np.arange(len(codes))
    return codes, rows


def read_parquet(path: Path) -> pd.DataFrame:
    import pyarrow.parquet as pq

    columns: dict[str, pd.Series] = {}
    with path.open("rb") as file:
        # Arrow reports damage as any of these, some only when the cells are looked at.
        try:
            table = pq.ParquetFile(file, page_checksum_verification=True).read()
            table.validate(full=True)
            for name, column in zip(table.column_names, table.columns, strict=True):
                typed = pd.Series(pd.arrays.ArrowExtensionArray(column))
                keeps_type = pa.types.is_primitive(column.type) or pa.types.is_decimal(column.type)
                columns[unused_name(name, columns)] = typed if keeps_type else as_text(typed)
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise AvantgardeError(
                f"{path} is not a readable Parquet file: it is damaged, or of another kind "
                f"({shortened(error, 120)}). Export it again."
            ) from error
    columns.pop("__index_level_0__", None)
    return pd.DataFrame(columns)


def under_header(cells: pd.DataFrame, header: Header) -> pd.DataFrame:
    """Name the columns; drop empty rows, and empty columns that have no name."""
    body, filled = cells.iloc[header.body :], pd.Series(False, cells.index[header.body :])
    columns: dict[str, pd.Series] = {}
    for number, (heading, (_, column)) in enumerate(zip(header.headings, body.items(), strict=False), 1):
        if not filled.all():
            filled |= column.str.strip() != ""
        if heading or (column != "").any():
            columns[unused_name(heading or f"column {number}", columns)] = column
    table = pd.DataFrame(columns)
    return (table if filled.all() else table[filled]).reset_index(drop=True)


def unused_name(name: str, taken: Container[str]) -> str:
    """The name, or the first of "name 2", "name 3" and so on that is not `in` taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
