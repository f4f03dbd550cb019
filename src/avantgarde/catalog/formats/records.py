"""JSON and JSON Lines: finds the records in a document, and makes a table of rows."""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.words import fold, listing
from avantgarde.catalog.columns.headings import heading_kinds, heading_words, word_set
from avantgarde.catalog.formats.flattening import Record, flatten
from avantgarde.catalog.formats.tables import SheetError, unused_name

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".jsonld")

_DEEPEST_WRAPPER = 3
_WORKS = word_set(
    "art artworks bindings data docs documents entries graph hits items message objects paintings papers records result"
    " results rows things works"
)
_NOT_WORKS = word_set(
    "aggregations alternate bibliography catalogues citations conservation constituents contributors dates"
    " documentation events exhibitions facet facets filters history literature loans owners provenance publications"
    " reference references related sales similar subjects"
)
_MOST_COLUMNS, _RARE = 300, 0.01
# An escaped backslash and a whole pair are matched too, so that neither is taken for half a pair.
_SURROGATES = re.compile(r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f][0-9a-f]{2}")
_SPACE = re.compile(r"[\s\ufeff]*")
# Decimals stay as typed, so that the id 1975.10 is not 1975.1.
_DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda name: None)


class Found(NamedTuple):
    records: list[Record]
    is_list: bool
    """False for a document about one object."""


def parse_json(text: str, place: str) -> Any:
    """One value, or a list of them if the text holds several in a row, as JSON Lines does."""
    if "\\ud" in text or "\\uD" in text:
        # A title cut short in the middle of an emoji leaves half a character, which no file can hold.
        text = _SURROGATES.sub(lambda found: found[1] or r"\ufffd", text)
    values, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = _DECODER.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise AvantgardeError(
            f"{place}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). Mend it or export it "
            "again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise AvantgardeError(
            f"{place} is nested too deeply, or has too long a number, to be a catalogue. Export a flat list of records."
        ) from error
    return values[0] if len(values) == 1 else values


def records_table(document: Any, place: str, wanted: str | None = None) -> pd.DataFrame:
    """The works in a document: those of the list that is `wanted`, else whatever looks most like works."""
    records = _from_columns(document) or find_records(document, place, wanted).records
    if not records:
        raise AvantgardeError(f"{place} holds no list of records. Give a list of objects, one for each work.")
    return rows_table(map(flatten, records))


def _from_columns(document: Any) -> list[Record]:
    """The rows of a table that pandas or R wrote column by column, or with its headings apart."""
    if not isinstance(document, dict):
        return []
    headings, rows = document.get("columns"), document.get("data")
    if isinstance(headings, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, headings), row, strict=False)) for row in rows]
    shapes = {
        tuple(cells) if isinstance(cells, dict) else len(cells) if isinstance(cells, list) else 0
        for cells in document.values()
    }
    # Objects whose keys are words, such as languages, are the fields of one record.
    in_words = any(isinstance(shape, tuple) and not all(map(str.isdigit, shape)) for shape in shapes)
    if len(shapes) > 1 or 0 in shapes or in_words or len(roles_of(document)) < 2:
        return []
    columns = (cells.values() if isinstance(cells, dict) else cells for cells in document.values())
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def find_records(document: Any, place: str, wanted: str | None = None) -> Found:
    """Services wrap their works, as in {"data": [...]}, among facets; and one work has lists of its own."""
    found = dict(_candidates(document, "", 0))
    if wanted and len(found) > 1:
        matching = {name: records for name, records in found.items() if fold(name) == fold(wanted)}
        if not matching:
            held = list(filter(None, found))
            raise SheetError(f'{place} has no list "{wanted}" (--sheet). It has {listing(held)}.', held)
        found = matching
    if len(found) < 2:
        return next(iter(found.values()), Found([], is_list=True))
    fullest = max((len(roles_of(records[0])) for records, is_list in found.values() if not is_list), default=0)
    merits = {name: _merit(name, candidate, fullest) for name, candidate in found.items()}
    best = [name for name in found if merits[name] == max(merits.values())]
    if len(best) > 1 and (found[best[0]].is_list or best[0]):
        raise SheetError(f"{place} holds several lists of records, {listing(best)}: choose with --sheet.", best)
    return found[best[0]]


def _candidates(value: Any, path: str, depth: int, *, in_a_work: bool = False) -> Iterator[tuple[str, Found]]:
    if isinstance(value, list) and any(value) and all(isinstance(item, dict | None) for item in value):
        yield path, Found([record for record in value if record], is_list=True)
    elif isinstance(value, dict) and _is_keyed_by_id(value):
        records = [record if "id" in record else {"id": key, **record} for key, record in value.items()]
        yield path, Found(records, is_list=True)
    elif isinstance(value, dict):
        roles = roles_of(value)
        if len(roles) > 1 and not in_a_work:
            yield path, Found([value], is_list=False)
        for key, inner in value.items() if depth < _DEEPEST_WRAPPER else ():
            if isinstance(inner, list | dict):
                within = in_a_work or roles > {"title", "date"}
                yield from _candidates(inner, f"{path}.{key}".lstrip("."), depth + 1, in_a_work=within)


def _is_keyed_by_id(value: Record) -> bool:
    """As in {"12": {...}, "13": {...}}, where most of the objects share two fields that a work has."""
    if len(value) < 2 or not all(isinstance(record, dict) for record in value.values()):
        return False
    counts = Counter(name for record in value.values() for name in record)
    return len(roles_of(name for name, count in counts.items() if 2 * count > len(value))) > 1


def roles_of(names: Iterable[str]) -> set[str]:
    """Which of a work's id, title, artist, date and image the fields seem to hold."""
    return set(filter(None, map(_role, names)))


@lru_cache(maxsize=4096)
def _role(name: str) -> str:
    kinds = heading_kinds(name)
    if kinds & {"date", "making"}:
        return "" if "other" in kinds else "date"
    return next((role for role in ("artist", "title", "image", "id") if role in kinds), "")


def _merit(name: str, candidate: Found, fullest: int) -> tuple[bool, int, bool, int]:
    """`fullest` is the most roles that any single object in the document fills."""
    roles = roles_of({field for record in candidate.records[:20] for field in record})
    words = heading_words(name)
    # "references" are a work's own, or else they are the works of a bibliography.
    is_a_part = bool(_NOT_WORKS & set(words)) and (fullest > 2 or "title" not in roles)
    likeness = len(roles) + 2 * ("date" in roles)
    if candidate.is_list:
        likeness += 3 * bool(_WORKS & set(words[-1:])) + 3 * (roles >= {"title", "date"} and fullest < 4)
    # Between two lists of works the user must choose; between two lists of anything else, length decides.
    length = 0 if "date" in roles and len(roles) > 1 else len(candidate.records)
    return not is_a_part, likeness, candidate.is_list, length


def rows_table(rows: Iterable[dict[str, str]]) -> pd.DataFrame:
    """Rows need not share their fields. Cells are packed as they come, so memory is that of the text alone."""
    columns: dict[str, _Column] = {}
    count = 0
    for count, row in enumerate(rows, 1):
        for name, cell in row.items():
            column = columns.get(name) or columns.setdefault(name, _Column(array("q"), array("q"), bytearray()))
            if cell:
                data = cell.encode(errors="replace")
                column.rows.append(count)
                column.lengths.append(len(data))
                column.text.extend(data)
    # An empty list, or a null, where other rows have objects.
    for outer in {name.rpartition(".")[0] for name in columns} & {name for name in columns if not columns[name].rows}:
        del columns[outer]
    # Where keys are data, each row brings columns of its own, and the table would grow with the square of its rows.
    beyond = sorted(columns, key=lambda name: -len(columns[name].rows))[_MOST_COLUMNS:]
    rare = {name: columns.pop(name) for name in beyond if len(columns[name].rows) <= max(1, _RARE * count)}
    table = {name: columns.pop(name).cells(count) for name in list(columns)}
    if rare:
        table[unused_name("other fields", table)] = _as_one_column(rare, count)
    return pd.DataFrame(table, pd.RangeIndex(count))


class _Column(NamedTuple):
    rows: "array[int]"
    """Counted from 1."""
    lengths: "array[int]"
    text: bytearray

    def cells(self, count: int) -> pd.Series:
        lengths = np.zeros(count + 1, np.int64)
        lengths[np.asarray(self.rows)] = self.lengths
        packed = pa.LargeStringArray.from_buffers(count, pa.py_buffer(lengths.cumsum()), pa.py_buffer(self.text))
        return pd.Series(pd.array(packed, "str"))


def _as_one_column(columns: dict[str, _Column], count: int) -> pd.Series:
    rows: list[dict[str, str]] = [{} for _ in range(count)]
    for name, column in columns.items():
        start = 0
        for row, length in zip(column.rows, column.lengths, strict=True):
            rows[row - 1][name] = column.text[start : start + length].decode()
            start += length
    return pd.Series([json.dumps(row, ensure_ascii=False) if row else "" for row in rows], dtype="str")
