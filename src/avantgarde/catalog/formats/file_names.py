"""The date, artist and title in a file's name. WikiArt's layout is Style/artist_title-1889.jpg."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

_YEAR = r"(?:1\d{3}|20\d\d)"
_DAY = r"-(?:0[1-9]|1[0-2])-(?:[0-2]\d|3[01])"
# c1642 and 1880s are dates too.
_DATE = re.compile(rf"(?<![^\W_])(?:ca?)?({_YEAR})({_DAY})?(?:(?<=0)s)?(?![^\W_])")
_ANCIENT = re.compile(r"(?<![^\W_])(?:\d{2,5}[-–])?\d{2,5}[-_ ]?(?:BCE?|bce?|B\.C\.?)[-_ )]*$")
_LIFE = re.compile(rf"[(\[](?:[^\d()]*\s)?({_YEAR}) ?[-–] ?({_YEAR})[)\]]")
_COUNTED = "img|dsc[nf]?|pic|p|scan|image|photo|file|page|inv|id|no|nr"
# A camera's counter looks like a year.
_ONLY_COUNTERS = re.compile(rf"(?i)(?:_?(?:{_COUNTED})?[-_ .]*+\d++[-_ .]*+)++")
# What stands before a counter looks like a maker, and works by one maker are not compared with each other.
_NO_MAKER = re.compile(
    rf"(?i)(?:{_COUNTED}|mg|pxl|sam|dji|foto|bild|abb|fig|figure|plate|slide|picture|painting|work|object|untitled)?"
    r"[-.\d ]*"
)
_NO_YEAR = re.compile(
    r"(?i)(?<!\d)\d{3,5}[ _]?[x×*][ _]?\d{3,5}|(?<!\d)\d{3,4}[-_ ]?(?:px|pixels?|[dp]pi)(?![a-z])"
    rf"|(?<![a-z])(?:width|height|img|dsc[nf]?)[-_ =]?\d{{4}}(?!\d|{_DAY})"
    # An inventory's number, and the year in which the file was made.
    r"|(?<![a-z])(?:inv[-_ .]{0,2}(?:n[or][-_ .]{0,2})?|(?:n[or]|cat|acc)\. ?)\d{4}(?!\d)"
    r"|(?<![a-z])(?:screen ?shot|whatsapp image|bildschirmfoto|scan(?:ned)?)[-_ ]+(?:199\d|20\d\d)(?!\d)"
)
_LEADS_INTO_A_YEAR = re.compile(r"(?i)(?<![^\W_])(?:in|of|en|im|de|del|nel|von|van|anno|year)[-_ ]+$")
_SCREEN_SIZES = frozenset([1024, 1080, 1152, 1280, 1366])
_SIZES_OR_YEARS = frozenset([1000, 1200, 1400, 1440, 1500, 1536, 1600, 1680, 1800, 1920, 2000])
_FAR_APART = 250
_LONGEST_RANGE = 10
_LIVES = range(21, 105)
_FEWEST_FOR_A_HABIT = 3


class _Name(NamedTuple):
    path: PurePosixPath
    dates: list[re.Match[str]]
    """In the stem: what could be a year, or a day."""

    @property
    def years(self) -> list[int]:
        return [int(found[1]) for found in self.dates]

    @property
    def folder_date(self) -> str:
        name = self.path.parent.name
        return name if re.fullmatch(rf"{_YEAR}(?:{_DAY}|[-–]{_YEAR})?", name) else ""


def read_names(files: Sequence[str]) -> tuple[list[dict[str, str]], list[str]]:
    """A row for each file; and, for each, why its date is in doubt, or ""."""
    names = [_Name(path, _possible_dates(path.stem)) for path in map(PurePosixPath, files)]
    sizes = _sizes_in(names)
    rows, reasons = [], []
    for name in names:
        name = _without_size(name, sizes)
        doubt = _doubt(name)
        rows.append(_row(name._replace(dates=[]), dated=False) if doubt else _row(name, dated=True))
        reasons.append(doubt)
    return rows, reasons


def _possible_dates(stem: str) -> list[re.Match[str]]:
    masked = _NO_YEAR.sub(lambda found: "_" * len(found[0]), stem)
    masked = _LIFE.sub(lambda span: "_" * len(span[0]) if int(span[2]) - int(span[1]) in _LIVES else span[0], masked)
    dates = [found for found in _DATE.finditer(masked) if int(found[1]) <= date.today().year + 1]
    if dates and not dates[-1][2] and _ONLY_COUNTERS.fullmatch(stem):
        return []
    # 1914.123 is an accession number.
    return [found for found in dates if not re.match(r"\.\d", stem[found.end() :])] or dates


def _sizes_in(names: Sequence[_Name]) -> set[int]:
    """Numbers that the folder as a whole shows to be sizes in pixels."""
    dated = [name for name in names if name.dates]
    # One that follows the year in most names.
    endings = Counter(name.years[-1] for name in dated if len(name.dates) > 1 or name.folder_date)
    habits = {size for size, count in endings.items() if count >= _FEWEST_FOR_A_HABIT and count > len(dated) / 2}
    habits -= {int(name.folder_date[:4]) for name in dated if name.folder_date}
    # 1280 is a year for Cimabue, but not in a folder that has nothing else from near then.
    others = {year for name in dated for year in name.years} - _SCREEN_SIZES - habits
    return habits | {size for size in _SCREEN_SIZES if all(abs(year - size) > _FAR_APART for year in others)}


def _without_size(name: _Name, sizes: set[int]) -> _Name:
    dates, years = name.dates.copy(), name.years
    while dates and not dates[-1][2]:
        last = years.pop()
        if last not in sizes and not (last in _SCREEN_SIZES and years and years[-1] > last):
            break
        dates.pop()
    return name._replace(dates=dates)


def _doubt(name: _Name) -> str:
    """A title may hold a year too, so the last one counts, unless it could as well be a size."""
    if not name.dates or name.dates[-1][2] or _is_range(name):
        return ""
    *others, last = name.years
    if not others:
        others = [int(name.folder_date[:4])] if name.folder_date and last in _SIZES_OR_YEARS else []
        if not others or others[0] <= last <= int(_DATE.findall(name.folder_date)[-1][0]):
            return ""
    else:
        before, after = name.dates[-2:]
        between = name.path.stem[before.end() : after.start()]
        in_the_title = between == "-" or _LEADS_INTO_A_YEAR.search(name.path.stem[: before.start()])
        tacked_on = others[-1] - last > _FAR_APART and not between.strip("-_ .,([")
        if last == others[-1] or (last > others[-1] and in_the_title) or not (last in _SIZES_OR_YEARS or tacked_on):
            return ""
    return f"unclear date: {others[-1]} or {last}, which may be a size in pixels"


def _is_range(name: _Name) -> bool:
    if len(name.dates) < 2:
        return False
    (before, after), (first, last) = name.dates[-2:], name.years[-2:]
    joined = name.path.stem[before.end(1) : after.start()] in ("-", "–")
    return joined and not after[2] and 0 < last - first <= _LONGEST_RANGE


def _row(name: _Name, *, dated: bool) -> dict[str, str]:
    stem, when = name.path.stem, name.folder_date if dated else ""
    if ancient := _ANCIENT.search(stem):
        when, stem = ancient[0].replace("_", " ").strip("- )"), stem[: ancient.start()]
    elif name.dates:
        start, end = name.dates[-2 if _is_range(name) else -1].start(), name.dates[-1].end()
        when, stem = stem[start:end], stem[:start] if stem[:start].strip("-_ (") else stem[end:]
    artist, _, title = stem.strip("-_ (,").partition("_") if stem.strip("-_ ").count("_") == 1 else ("", "", stem)
    if _NO_MAKER.fullmatch(artist):
        artist, title = "", stem
    words = [" ".join(part.replace("-", " ").replace("_", " ").strip(" (),").split()) for part in (artist, title)]
    return {
        "file": name.path.as_posix(),
        "folder": name.path.parent.as_posix().removeprefix("."),
        "artist": words[0].title() if words[0].islower() else words[0],
        "title": words[1],
        "date": when,
    }
