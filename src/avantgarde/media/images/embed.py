"""From image files to vectors, through the cache. Each distinct file is decoded once, for all that it lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.options import public
from avantgarde._base.progress import Progress, silent
from avantgarde.media.cache.entries import Cache
from avantgarde.media.choices import Aspect, Precision, check_choice
from avantgarde.media.images.recipes import JPEG_KEYS, ImageEncoder
from avantgarde.media.workspace import Workspace, open_workspace

Outcome = Callable[[list[int], str], None]
"""Told the indexes of each distinct image as it is settled, and why it failed or ""; may raise to stop the work."""


@dataclass(frozen=True)
class Extracted:
    """Row for row with the paths. Rows of images that failed hold zeros."""

    digests: list[bytes]
    values: dict[str, np.ndarray]


@public()
def embed_images(
    paths: Iterable[str | PathLike[str]],
    aspect: Aspect = "overall",
    precision: Precision = "fast",
    *,
    model: str | None = None,
    device: str = "cpu",
    progress: Progress = silent,
) -> np.ndarray:
    """One float32 unit vector for each image, which depends on that image alone. An unreadable file is an error.

    Parameters
    ----------
    paths
        The image files.
    aspect
        What to compare: overall, subject, brushwork, color, composition or classemes.
    precision
        fast runs the model in 8 bits; full in float32, as transformers does.
    model
        Any transformers image encoder, by hub name or folder. It takes the place of the aspect overall.
    device
        Where PyTorch models run: cpu, cuda, cuda:1, mps.
    progress
        Called with a stage's name, the units done and the units in all.
    """
    check_choice("aspect", aspect, Aspect)
    check_choice("precision", precision, Precision)
    if isinstance(paths, str | PathLike):
        raise AvantgardeError(f'paths is the single path "{paths}": give a list of image files.')
    encoder = ImageEncoder.chosen([aspect], precision, model, device)
    with open_workspace(progress) as workspace:
        return image_vectors(list(map(Path, paths)), aspect, encoder, workspace)


def image_vectors(files: Sequence[Path], aspect: str, encoder: ImageEncoder, workspace: Workspace) -> np.ndarray:
    def refuse(indexes: list[int], reason: str) -> None:
        if reason:
            raise AvantgardeError(f"{files[indexes[0]]}: {reason}. Replace the file, or leave it out.")

    return extract_features(files, [aspect], encoder, workspace, refuse).values[aspect]


def extract_features(
    paths: Sequence[Path], wanted: Sequence[str], encoder: ImageEncoder, workspace: Workspace, outcome: Outcome
) -> Extracted:
    """`wanted` has names that `encoder` knows. A JPEG stays in the cache."""
    digests, rows_of = [], defaultdict(list)
    for index, digest in enumerate(workspace.cache.digests(paths, workspace.progress)):
        digests.append(digest if isinstance(digest, bytes) else b"")
        if isinstance(digest, bytes):
            rows_of[digest].append(index)
        else:
            outcome([index], f"the image cannot be opened ({digest.strerror})")

    def settle(digest: bytes, reason: str) -> None:
        outcome(rows_of.pop(digest) if reason else rows_of[digest], reason)

    # In the order of the digests, which is as good as random: the first few then show whether most will fail.
    keys, lacking = {encoder.cache_key(name): name for name in wanted}, {}
    in_order = sorted(rows_of)
    held = {name: workspace.cache.holding(key, in_order) for key, name in keys.items()}
    for digest in in_order:
        if missing := tuple(name for name in held if digest not in held[name]):
            lacking[digest] = (paths[rows_of[digest][0]].absolute(), missing)
        else:
            settle(digest, "")
    for name in {name for _, missing in lacking.values() for name in missing if encoder.has_model(name)}:
        workspace.prepare(partial(encoder.prepare, name))
    with closing(workspace.fill_cache(encoder, lacking, "Looking at images")) as results:
        for digest, reason in results:
            settle(digest, reason)
    names = [name for name in wanted if name not in JPEG_KEYS]
    return Extracted(digests, _cached_values(names, encoder, rows_of, len(paths), workspace.cache))


def _cached_values(
    names: list[str], encoder: ImageEncoder, rows_of: dict[bytes, list[int]], count: int, cache: Cache
) -> dict[str, np.ndarray]:
    rows = [row for each in rows_of.values() for row in each]
    digests = [digest for digest, each in rows_of.items() for _ in each]
    found = {}
    for key in set(map(encoder.cache_key, names)):
        packed = cache.joined(key, digests)
        for name in (name for name in names if encoder.cache_key(name) == key):
            values = encoder.unpack(name, packed, len(rows))
            found[name] = np.zeros((count, *values.shape[1:]), values.dtype)
            found[name][rows] = values
    return found
