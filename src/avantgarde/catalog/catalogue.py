"""Pools sources into one catalogue, in which every input row is either a dated work or has a reason why not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.options import as_list, public, take
from avantgarde._base.progress import Progress, silent
from avantgarde._base.words import date_label
from avantgarde.catalog.artists import read_makers
from avantgarde.catalog.dates.column import read_dates, warn_of_years_as_days
from avantgarde.catalog.flags import REPEATED_ID, WIDE_DATE, WIDE_YEARS, add_flag
from avantgarde.catalog.formats.tables import as_text, distinct_rows, unused_name
from avantgarde.catalog.museums.paintings import set_doubles_aside
from avantgarde.catalog.options import Reading
from avantgarde.catalog.sources import Source, open_sources
from avantgarde.catalog.where import Filter, kept_rows, read_filters

Places = str | PathLike[str] | Sequence[str | PathLike[str]]

LEFT_OUT = "left out by --where"

_FILE_OR_PATH = r"(?i)\\|^(?:~?/|\.\.?/|[a-z]:/|(?:file|smb|afp):)|\.(?:[a-z]{3,4}|md|jp2|j2k|cr[23]|rw2|mp[34])$"
# A bare number; a first of January, which is how databases write a year, or its eve in another time zone; a time with
# Wikidata's precision.
_NOT_WORDED = r"-?\d*(?:\.0*)?|[-+]?\d+-0[01]-0[01]|\+?\d+-12-31[T ]\d.*|[-+]?\d+-\d\d-\d\d(?:T[^ ]*)?/\d\d?"
# Midnight, and the values after the first in an Adlib export.
_NO_PART_OF_A_DATE = r"(?s)[T ]00:00(?::00(?:\.0+)?)?(?:Z|[+-]00:?00)?$|\$.*"


@dataclass(frozen=True, eq=False)
class Catalogue:
    works: pd.DataFrame
    """Our reading of each row: `id`, and `id_is_public` unless it is a file's name; `title`; `makers`, joined by
    newlines, and `artist`, the first; `date` as worded, `earliest`, `latest` and `year`; `image`, `text` and `flags`;
    the number of its `source` and its `trusted_origin`; and the `reason`, if it cannot be scored."""
    table: pd.DataFrame
    """The user's own columns, row for row."""
    sources: tuple[Source, ...]
    late_filters: tuple[Filter, ...] = ()
    """Those on flags that are known only once the pictures or texts have been read."""

    @property
    def holds_text(self) -> bool:
        return _holds_text(self.sources[0])

    def text_parts(self) -> pd.DataFrame:
        """The cells that each row's `text` joins: one column for each text column, numbered from 0."""
        parts = [
            pd.DataFrame(dict(enumerate(_cells(source, name) for name in source.columns.text)), source.table.index)
            for source in self.sources
        ]
        return pd.concat(parts, ignore_index=True).fillna("")

    def with_late_filters(self, works: pd.DataFrame) -> pd.DataFrame:
        """`works`, with the flags that came to light, after the filters that waited for those flags."""
        if not self.late_filters:
            return works
        kept = kept_rows(self.late_filters, works, self.table, self.sources)
        return works.assign(reason=works.reason.where(kept | (works.reason != ""), LEFT_OUT))

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(max_rows=20)

    def to_frame(self) -> pd.DataFrame:
        """The reading of every row that --where keeps, undated ones included."""
        return self.works.loc[
            self.works.reason != LEFT_OUT, ["id", "title", "artist", "earliest", "latest", "year", "image"]
        ]


@public(Reading)
def inspect(
    sources: Places,
    *,
    fetch: bool = False,
    progress: Progress = silent,
    id_column: str | None = None,
    date_column: str | None = None,
    image_column: str | None = None,
    text_column: str | None = None,
    artist_column: str | None = None,
    title_column: str | None = None,
    where: str | Sequence[str] | None = None,
    images: str | PathLike[str] | None = None,
    each_canvas: bool = False,
    contact: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Catalogue:
    """Show how sources are read, as `avantgarde inspect` does. No image is opened.

    Parameters
    ----------
    sources
        A catalogue file, a folder or a IIIF address, or a list of them to pool.
    fetch
        Follow the links in a IIIF collection file.
    progress
        Called with a stage's name, the steps done and the steps in all.
    """
    return read_catalogue(sources, take(Reading, locals()), progress, follow_links=fetch)


def read_catalogue(
    places: Places, reading: Reading, progress: Progress = silent, *, follow_links: bool = True
) -> Catalogue:
    """Read catalogue files, folders and IIIF addresses. No image is opened."""
    names = [str(place) for place in ([places] if isinstance(places, str | PathLike) else places)]
    names = [str(users_path(name)) if name.startswith("~") else name for name in names]
    if not names:
        raise AvantgardeError("No source was given. Name a catalogue file, a folder or a IIIF address.")
    early, late = read_filters(as_list(reading.where))
    sources = open_sources(names, reading, progress, follow_links=follow_links)
    if len(set(map(_holds_text, sources))) > 1:
        raise AvantgardeError("Some sources hold texts and others images, which cannot be compared. Score them apart.")
    works = pd.concat(
        [_works(source).assign(source=number) for number, source in enumerate(sources)], ignore_index=True
    )
    table = sources[0].table if len(sources) == 1 else _pooled_table(sources)
    add_flag(works, works.latest - works.earliest > WIDE_YEARS, WIDE_DATE)
    _give_ids(works, sources)
    works.loc[~kept_rows(early, works, table, sources), "reason"] = LEFT_OUT
    set_doubles_aside(works, table)
    return Catalogue(works, table, sources, late)


def _holds_text(source: Source) -> bool:
    return source.text_files or bool(source.columns.text)


def _cells(source: Source, heading: str | None) -> pd.Series:
    return as_text(source.table[heading]).str.strip() if heading else pd.Series("", source.table.index, "str")


def _works(source: Source) -> pd.DataFrame:
    columns, joins_values = source.columns, _joins_values(source.table)

    def cells(role: str, heading: str | None) -> pd.Series:
        if role in source.reading:
            return source.reading[role].astype("str").fillna("").rename(heading)
        return _cells(source, heading)

    bounds = [cells(role, heading) for role, heading in zip(("date", "date_end"), columns.date, strict=False)]
    if len(bounds) == 1 and "date_end" in source.reading:
        bounds.append(cells("date_end", columns.date[0]))
    dates = read_dates(*bounds, fine=_holds_text(source))
    warn_of_years_as_days(bounds[0], dates)
    ids, images = cells("id", columns.id), cells("image", columns.image)
    titles, credits = cells("title", columns.title), cells("artist", columns.artist)
    if joins_values and "title" not in source.reading:
        titles = titles.str.replace(r"(?s)\$.*", "", regex=True)
    prefixes = _cells(source, columns.artist_prefix)
    if joins_values:
        credits, prefixes = (column.str.replace("$", "|") for column in (credits, prefixes))
    makers = read_makers(credits, prefixes, one_a_line="artist" in source.reading)
    text = _cells(source, None)
    for heading in columns.text:
        text = (text + "\n\n" + _cells(source, heading)).str.strip()
    names_a_file = ids.str.contains(_FILE_OR_PATH) | ids.where(ids == images, "").str.contains(r"[/.]\D*[^\W\d]")
    wording = _cells(source, columns.date_wording)
    reasons = pd.Series(source.reasons, source.table.index, "str")
    return pd.DataFrame(
        {
            "id": ids,
            "id_is_public": ~names_a_file | ids.str.match("(?i)https?://"),
            "title": titles,
            "artist": makers.artist,
            "makers": makers.makers,
            "date": wording.where(wording != "", _date_wording(bounds, dates)),
            **{name: dates[name] for name in ("earliest", "latest", "year")},
            "image": images,
            "text": text,
            "flags": "",
            "trusted_origin": source.trusted_origins,
            "reason": reasons.where(reasons != "", dates.reason),
        }
    )


def _date_wording(bounds: Sequence[pd.Series], dates: pd.DataFrame) -> pd.Series:
    """The date as the catalogue words it. Bare numbers, such as -450 or a filler of 0, are given as we read them."""
    codes, rows = distinct_rows(*bounds)
    begin, end = (one.iloc[rows].str.replace(_NO_PART_OF_A_DATE, "", regex=True) for one in (bounds[0], bounds[-1]))
    wording = (begin + " – " + end).where((begin != end) & (begin != "") & (end != ""), begin.where(begin != "", end))
    bare, read = begin.str.fullmatch(_NOT_WORDED) & end.str.fullmatch(_NOT_WORDED), dates.iloc[rows]
    ours = read.year.notna() & (bare | ((begin != end) & (read.earliest == read.latest)))
    if ours.any():
        same, spans = pd.factorize((read.earliest[ours] + 1j * read.latest[ours]).to_numpy())
        wording[ours] = pd.array([date_label(span.real, span.imag) for span in spans], "str").take(same)
    return wording.iloc[codes].set_axis(dates.index)


def _joins_values(table: pd.DataFrame) -> bool:
    """Whether $ parts repeated values, as in Adlib exports. One column alone would not show it: think of A$AP."""
    head = table.head(500)
    return sum(as_text(column).str.contains(r"\w\$\w").mean() > 0.02 for _, column in head.items()) > 1


def _pooled_table(sources: Sequence[Source]) -> pd.DataFrame:
    tables = [source.table for source in sources]
    table = pd.concat(tables, ignore_index=True)
    for heading in table:
        if len({str(part[heading].dtype) if heading in part else "" for part in tables}) > 1:
            table[heading] = as_text(table[heading])
    labels: list[str] = []
    for source in sources:
        labels.append(unused_name(source.name, labels))
    table[unused_name("source", table)] = np.repeat(labels, list(map(len, tables)))
    return table


def _give_ids(works: pd.DataFrame, sources: Sequence[Source]) -> None:
    """Number the rows that have no id. The second "12" becomes "12#2", and both are flagged if the user gave them."""
    blank = works.id == ""
    from_files = np.array([Path(source.place) == source.folder for source in sources])[works.source]
    own = ~blank & ~(from_files & ~works.id_is_public)
    if blank.any():
        prefix = "" if blank.all() else "row "
        works.loc[blank, "id"] = [f"{prefix}{row + 1}" for row in np.flatnonzero(blank)]
    if blank.all() or works.id.nunique() == len(works):
        return
    add_flag(works, own & works.id.where(own).duplicated(keep=False), REPEATED_ID)
    # An id of the user's that stands once is never the one to change.
    taken, turns = set(works.id.tolist()), Counter[str]()
    ids = pd.concat([works.id[own], works.id[~own]])
    later = ids[ids.duplicated()]
    renamed = []
    for name in later.tolist():
        turns[name] += 1
        while f"{name}#{turns[name] + 1}" in taken:
            turns[name] += 1
        renamed.append(f"{name}#{turns[name] + 1}")
    works.loc[later.index, "id"] = renamed
