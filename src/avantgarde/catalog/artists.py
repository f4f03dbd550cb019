"""Who made a work: "Unknown" is nobody, and "Workshop of Rubens" is not Rubens."""

import re

from avantgarde.words import fold

_NOBODY = re.compile(
    r"^(?:(?:artist|maker|author|creator|painter|photographer|artiste|auteur|artista|autor|autore|kunstler|maitre)\W+)?"
    r"(?:unknown|unidentified|unattributed|not known|anonymous|anon|anonym|anonyme|anoniem|anonimo|unbekannt(?:er?)?"
    r"|onbekende?|inconnue?|ignoto|sconosciuto|desconocido|okand)\b"
    r"|\b(?:unknown|unidentified|anonymous)(?: artist| maker)?\)?$"
    r"|^(?:n/?a|nan|none|null|various(?: artists)?|\W*)$"
    # Wikidata writes an unknown creator as a blank node.
    r"|^t\d{5,}$|/\.well-known/genid/"
)
_NOT_THE_MASTER = re.compile(
    r"\b(?:after|workshop|studio|atelier|circle|follower|school|manner|style|imitator|copy|pupil|attributed|possibly"
    r"|werkstatt|umkreis|nach|naar|navolger|omgeving|apres|entourage|ecole|bottega|cerchia|scuola|taller|circulo)\b"
)


def artist_name(name: str, prefix: str = "") -> str:
    """The first maker named, with any qualifier kept in a column apart; "" if nobody is."""
    name, prefix = (" ".join(cell.split("|")[0].split()) for cell in (name, prefix))
    if _NOBODY.search(fold(name)):
        return ""
    return f"{prefix} {name}" if _NOT_THE_MASTER.search(fold(prefix)) else name
