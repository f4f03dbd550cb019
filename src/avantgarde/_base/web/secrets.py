"""Takes the secrets out of web addresses. What stays is a list of what is plain, since a secret can have any name."""

import re
from functools import lru_cache
from itertools import pairwise, takewhile
from urllib.parse import unquote

_HOST = r"(?:(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,12}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?"
_WITHOUT_A_SCHEME = rf"(?<![\w.@/:-])(?=www\.|(?:{_HOST}|(?=\.{{0,2}}/\w))[^\s?]{{0,2000}}\?\S{{0,200}}=)"
# A password may hold any sign, unescaped. A colon before digits alone is a port.
_USER = r"(?:[^\s/?#:\[]*:(?!\d*(?:[/?#\s]|$))\S*@|[^\s/?#]*@)?"
# Typed by hand, a value may stand in quotation marks or hold a space.
_QUERY = r"\?(?:=\"[^\s\"]*\"|[^\s#<>\"]| (?=[^\s&]{0,200}&\w+=))*"
_ADDRESS = re.compile(
    rf"(?P<scheme>\b[a-z][a-z0-9+.-]{{1,15}}://|{_WITHOUT_A_SCHEME}){_USER}"
    rf"(?P<host>[^\s/?#<>\"]*)(?P<path>[^\s?#<>\"]*)(?P<query>{_QUERY})?(?P<fragment>#[^\s<>\"]*)?",
    re.IGNORECASE,
)
_ESCAPED_QUERY = re.compile(r"(%3A%2F%2F\S{1,2000}?)%3F\S*", re.IGNORECASE)
SIGN_OF_AN_ADDRESS = re.compile(r"://|www\.|\?\S{0,200}=|%3a%2f%2f")
"""In lower case, since a search that ignores case is five times as slow."""

_A_WORK = (
    r"object|obj|artwork|work|art|item|record|rec|doc|accession|acc|inventory|inv|catalog|catalogue|cat|collection"
    r"|museum|asset|image|part|page|bib|article|paper|entry|oeuvre|notice|model"
)
_NAMES_A_WORK = re.compile(
    rf"(?:(?:{_A_WORK}|external|cur|old)[-_]?)?(?:id|ids|no|nr|num|number|nummer|ref|irn|priref|identifier|uuid|doi)"
    r"|object|obj|artwork|work|item|record|accession|inv|arnumber|[eop]id|ppn|pmid|cisoptr|page|p|pg|seq",
    re.IGNORECASE,
)
# An accession number, such as SK-A-1234, 1975.1.113 or NG6700: short runs of letters, and few of them.
_NUMBER = (
    r"(?:[a-z]{2,12}:)?(?:[a-z]{1,4}[-_.,:/ +]){0,3}[a-z]{0,4}\d{1,20}[a-z]?"
    r"(?:[-_.,:/ +][a-z]{0,4}\d{0,12}[a-z]?){0,5}"
)
_UUID, _DOI = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", r"10\.\d{4,5}/[\w.()/:<>-]{1,80}"
_PLAIN_PARAMETER = re.compile(
    rf"(?:{_NAMES_A_WORK.pattern})=(?:{_NUMBER}|{_UUID}|{_DOI})"
    r"|(?:lang|language|locale|lng|hl|view|viewtype|tab|module|service|action|mode)=[a-z]{1,20}(?:[-_][a-z]{1,10})?"
    r"|download=(?:true|false|[01])|cisoroot=/?\w{1,20}|title=(?:file|category):.+",
    re.IGNORECASE,
)

_IN_A_STEP = re.compile(r";[^/]*=[^/]*")
_BEFORE_A_SECRET = re.compile(
    r"\w*(?:token|secret|session(?:id)?|signature)|auth|(?:api[-_]?|access[-_]?)?key|sig|share|shared|invite",
    re.IGNORECASE,
)
# File-sharing services put the key to a file in its path. Omeka S has its sites under /s/, with names that are words.
_BEFORE_A_SHARED_FILE = re.compile(r"sh?|fi|fo", re.IGNORECASE)
_SIGNED = re.compile(r"^(?:s!|s--|\(S\()|^(?!\w+:).*=|[?&]\w+=")
# Many museums and libraries name a work by a digest.
_BEFORE_A_DIGEST = re.compile(rf"(?:{_A_WORK})s?|id|genid|\d{{5}}", re.IGNORECASE)
_DIGEST = re.compile(r"[\da-f]{32}|[\da-f]{40}|[A-Z2-7]{32}")
_PIECE = re.compile(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_PLAIN_RUN, _LONGEST_MIXED_RUN = 31, 14


def without_secrets(text: str) -> str:
    """Every address in a text, less its password, its tokens and any parameter that does not plainly name a work."""
    return _ESCAPED_QUERY.sub(r"\1", _ADDRESS.sub(_plain_address, text)) if may_hold_one(text) else text


def may_hold_one(text: str) -> bool:
    return SIGN_OF_AN_ADDRESS.search(text.lower()) is not None


def _plain_address(address: re.Match[str]) -> str:
    if address["scheme"].lower() == "file://":
        return ""
    start, path = address["scheme"] + address["host"], _plain_path(address["path"])
    if not (address["query"] or address["fragment"]) or path != _IN_A_STEP.sub("", address["path"]):
        return start + path
    fragment, _, its_query = (address["fragment"] or "#")[1:].partition("?")
    fragment = _plain_parameters(fragment) if "=" in fragment else _plain_path(fragment)
    query, its_query = _plain_parameters((address["query"] or "?")[1:]), _plain_parameters(its_query)
    ending = fragment + f"?{its_query}" * bool(its_query)
    return start + path + f"?{query}" * bool(query) + f"#{ending}" * bool(ending)


def _plain_path(path: str) -> str:
    """As far as the first step that may be a secret."""
    steps = _IN_A_STEP.sub("", path).split("/")
    plain = takewhile(lambda pair: not _is_secret(*pair), pairwise(["", *steps]))
    return "/".join(step for _, step in plain)


@lru_cache(1024)
def _is_secret(before: str, step: str) -> bool:
    """A museum's addresses differ only in a step or two."""
    step = unquote(step)
    if (step and _BEFORE_A_SECRET.fullmatch(before)) or _SIGNED.search(step):
        return True
    if _BEFORE_A_DIGEST.fullmatch(before) and _DIGEST.fullmatch(step):
        return False
    if _BEFORE_A_SHARED_FILE.fullmatch(before) and step.isalnum() and len(_PIECE.findall(step)) > 2:
        return True
    if len(step) <= _LONGEST_MIXED_RUN:
        return False
    return any(map(_is_random, re.findall(r"[A-Za-z0-9]+", step))) or _is_jumble(step)


def _is_random(run: str) -> bool:
    """Too long for a word or a record's number, or a jumble of capitals, small letters and digits."""
    if len(run) <= _LONGEST_MIXED_RUN or run.isdigit():
        return False
    mixed = run not in (run.lower(), run.upper()) and len(_PIECE.findall(run)) > len(run) / 3
    return mixed or (len(run) > _LONGEST_PLAIN_RUN and not run.isalpha())


def _is_jumble(step: str) -> bool:
    """A key in base64 is broken by chance hyphens and underscores. In a name, those are where the pieces end."""
    runs = re.findall(r"[A-Za-z0-9]+", step)
    letters = "".join(runs)
    if len(letters) <= _LONGEST_MIXED_RUN + 4 or letters in (letters.lower(), letters.upper()):
        return False
    # A UUID changes between digits and letters as often.
    mixed = [run for run in runs if run not in (run.lower(), run.upper())]
    return sum(len(_PIECE.findall(run)) - 1 for run in mixed) > len(letters) / 4


def _plain_parameters(query: str) -> str:
    """A bracket that closes the sentence around the address stays."""
    closing = re.search(r"(?:[)\]][.,]?)?$", query)
    end = closing.start() if closing and "(" not in query else len(query)
    kept = [part for part in re.split(r"&amp;|[&;]", query[:end]) if _PLAIN_PARAMETER.fullmatch(unquote(part))]
    return "&".join(kept) + query[end:] * bool(kept)
