"""Where the cache lives, and how a single file is written whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from avantgarde._base.errors import AvantgardeError


def cache_folder(*parts: str) -> Path:
    """A folder in the cache, made if need be. AVANTGARDE_CACHE moves the cache."""
    root = Path(os.environ.get("AVANTGARDE_CACHE") or user_cache_path("avantgarde", appauthor=False)).expanduser()
    folder = root.joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def users_path(path: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder, as pandas has it. Otherwise Python would make a folder of that name."""
    given = Path(path)
    return given.expanduser() if given.parts[:1] == ("~",) else given


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, with the same extension; it takes the place of `path` only if all goes well."""
    if not path.parent.is_dir():
        raise AvantgardeError(
            f"{path} cannot be written, because the folder {path.parent} does not exist. Make it first."
        )
    draft = path.with_name(f".{path.stem}.{secrets.token_hex(4)}.draft{path.suffix}")
    try:
        yield draft
        flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Force a file to disk, so that a power cut cannot leave its name pointing at nothing."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
