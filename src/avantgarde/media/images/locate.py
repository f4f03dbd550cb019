"""Finds each work's image on disk, though its name was typed on another system."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.web.addresses import is_address
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.columns.choice import IMAGE_SUFFIXES
from avantgarde.catalog.formats.folders import files_under
from avantgarde.media.images.formats import is_picture


class NotFoundError(AvantgardeError):
    """No single file fits. The message is the reason alone; callers know the place."""


def find_files(catalogue: Catalogue, rows: pd.Index, images: Path | None) -> tuple[dict[int, Path], dict[int, str]]:
    """The rows whose image is on disk; and why not, for those that name a file that is not there."""
    if images and not users_path(images).is_dir():
        raise AvantgardeError(f"--images {images} is not a folder. Give the folder that holds the pictures.")
    given = [ImageFolder(users_path(images))] if images else []
    # A manifest has no folder, and none of its text may name a file.
    folders = [[*given, ImageFolder(source.folder)] if source.folder else [] for source in catalogue.sources]
    works = catalogue.works.loc[rows]
    found: dict[int, Path] = {}
    missing = {}
    for row, work_id, name, source in zip(rows, works.id.tolist(), works.image.tolist(), works.source, strict=True):
        try:
            if name and not is_address(name):
                path = next(filter(None, (folder.named(name) for folder in folders[source])), None)
                if path is None:
                    raise NotFoundError(f"image not found ({name})")
            else:
                path = given[0].with_id(work_id) if given and catalogue.sources[source].columns.id else None
                # An address is a better hope than a file in some other format.
                path = None if name and path and path.suffix.lower() not in IMAGE_SUFFIXES else path
        except NotFoundError as error:
            missing[row] = str(error)
        else:
            found |= {row: path} if path else {}
    return found, missing


def _path_in(address: str) -> str:
    """file:///C:/a.jpg is C:/a.jpg, and file://server/a.jpg is //server/a.jpg."""
    return unquote(re.sub(r"(?i)^file:(?://localhost|//(?=/|[a-z]:))?(?:/(?=[a-z]:))?", "", address))


def _same_letters(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _same_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


class ImageFolder:
    """A folder's images. It is walked only if some name is not there exactly as typed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def named(self, name: str) -> Path | None:
        """The file of this name, whatever its Unicode form, case or separators, with or without its extension."""
        name = _path_in(name) if name.lower().startswith("file:/") else name
        for spelling in (name, name.replace("\\", "/")):
            try:
                if (path := self._folder / spelling).is_file():
                    return path
            except OSError:
                continue
        parts = [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]
        return self._one_of(self._by_name.get(_same_name(parts[-1]), []), parts) if parts else None

    def with_id(self, work_id: str) -> Path | None:
        """The file named for an id. What Windows does not allow in a name may have become "_" or "-"."""
        stems = (re.sub(signs, filler, work_id) for signs in (r"[/\\:]", r'[/\\:*?"<>|]') for filler in "_-")
        for stem in dict.fromkeys(stems):
            if path := self._one_of(self._by_name.get(_same_name(stem), []), [stem]):
                return path
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for file in files_under(self._folder):
            name = _same_name(file.rpartition("/")[2])
            index[name].append(file)
            index[name.rpartition(".")[0]].append(file)
        return index

    def _one_of(self, files: list[str], parts: list[str]) -> Path | None:
        """One path must end with the other: C:\\scans\\a\\1.jpg may be a/1.jpg, but never b/1.jpg."""

        def fitting(among: list[str], same: Callable[[str], str]) -> list[str]:
            typed = list(map(same, reversed(parts)))
            return [
                file
                for file in among
                for found in [list(map(same, reversed(file.split("/"))))]
                if typed[0] in (found[0], found[0].rpartition(".")[0])
                and all(one == other for one, other in zip(typed[1:], found[1:], strict=False))
            ]

        # A picture under another suffix is the last resort: it may yet be read, or else its format is reported.
        usual = [file for file in files if file.lower().endswith(IMAGE_SUFFIXES)]
        fits = fitting(usual, _same_letters) or fitting(usual, _same_name)
        fits = fits or [file for file in fitting(files, _same_name) if is_picture(self._folder / file)]
        fits = [file for file in fits if file.count("/") + 1 == len(parts)] or fits
        if len(fits) > 1:
            raise NotFoundError(f"ambiguous image name: both {fits[0]} and {fits[1]} fit")
        return self._folder / fits[0] if fits else None
