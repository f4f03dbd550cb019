"""Which of the user's columns may be published. A list of what is safe, since what is not can have any name."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from avantgarde._base.web.secrets import SIGN_OF_AN_ADDRESS, without_secrets
from avantgarde.catalog.columns.headings import heading_words
from avantgarde.catalog.formats.tables import as_text

STYLE_WORDS = frozenset(["style", "movement", "school", "stil", "stijl", "stile", "estilo", "mouvement"])
_DESCRIPTIVE = STYLE_WORDS | frozenset(
    [
        "genre",
        "medium",
        "media",
        "material",
        "materials",
        "technique",
        "support",
        "dimensions",
        "classification",
        "type",
        "category",
        "culture",
        "period",
        "dynasty",
        "nationality",
        "subject",
        "subjects",
        "keywords",
        "tags",
        "language",
        "journal",
        "venue",
        "conference",
        "award",
        "folder",
        "gattung",
        "technik",
        "materiaal",
        "techniek",
        "objectnaam",
        "materiel",
        "materiau",
        "soggetto",
        "tecnica",
        "genero",
    ]
)
_RIGHTS = frozenset(
    [
        "rights",
        "copyright",
        "license",
        "licence",
        "credit",
        "creditline",
        "attribution",
        "rechte",
        "rechten",
        "droits",
        "diritti",
        "derechos",
    ]
)
_LINK = frozenset(["url", "uri", "link", "permalink", "homepage"])
# Words that may stand beside those without changing their meaning. "Price category" and "storage type" have others.
_QUALIFIERS = frozenset(
    [
        "object",
        "artwork",
        "work",
        "art",
        "artist",
        "display",
        "title",
        "name",
        "line",
        "and",
        "reproduction",
        "resource",
        "web",
    ]
)
# An address with a name and password in it is not for publishing.
_PUBLIC_ADDRESS = r"(?i)https?://[^/@\s]+(?:[/?#]\S*)?"
_FOLDERS_OF_A_FULL_PATH = r"(?is)^(?:file:|smb:|[a-z]:[/\\]|~?[/\\]).*[/\\]"


class PublicColumns(NamedTuple):
    descriptive: dict[str, pd.Series]
    rights: pd.Series
    link: pd.Series


def is_about(heading: str, subjects: frozenset[str]) -> bool:
    words = set(heading_words(heading))
    # A "Source URL" is the work's page, but a "Source type" tells how the work was acquired.
    return bool(words & subjects) and words <= subjects | _QUALIFIERS | ({"source"} if subjects == _LINK else set())


def public_columns(table: pd.DataFrame, asked: Iterable[str], private: Iterable[str]) -> PublicColumns:
    """The recognised descriptive columns, less the `private` ones, and any `asked` for by their exact headings."""
    usable = [heading for heading in table.columns if heading not in set(private)]
    chosen = dict.fromkeys([*(heading for heading in usable if is_about(heading, _DESCRIPTIVE)), *asked])
    rights = link = pd.Series("", table.index, "str")
    for heading in usable:
        if is_about(heading, _RIGHTS):
            rights = (rights + " · " + as_text(table[heading]).str.strip()).str.strip(" ·")
        elif is_about(heading, _LINK) and "artist" not in heading_words(heading):
            cells = as_text(table[heading]).str.strip()
            link = link.where(link != "", cells.where(cells.str.fullmatch(_PUBLIC_ADDRESS), ""))
    cells_of = {heading: as_text(table[heading]).str.strip() for heading in chosen}
    return PublicColumns({heading: cells for heading, cells in cells_of.items() if (cells != "").any()}, rights, link)


def public_ids(ids: pd.Series) -> pd.Series:
    """Without the folders of a full path or the secrets of an address, and still each different."""
    plain = ids.str.replace(_FOLDERS_OF_A_FULL_PATH, "", regex=True)
    addresses = plain.str.contains(SIGN_OF_AN_ADDRESS.pattern, case=False)
    plain[addresses] = plain[addresses].map(without_secrets)
    if plain.equals(ids):
        return ids
    turn = plain.groupby(plain).cumcount()
    return plain.where(turn == 0, plain + " (" + (turn + 1).astype("str") + ")")
