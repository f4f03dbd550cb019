"""From image files to vectors, through the cache. Each distinct file is decoded once, for all that it lacks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from avantgarde.errors import AvantgardeError
from avantgarde.features import dinov2, plain_aspects
from avantgarde.features.choices import MODEL_ASPECTS, Aspect, Precision, check_choice
from avantgarde.features.decode import DECODER_VERSION, SIDE, Picture, UnreadableImageError, load_picture
from avantgarde.features.likeness import FINGERPRINT_BYTES, fingerprint
from avantgarde.features.store import Store, open_store
from avantgarde.parallel import threaded_map
from avantgarde.progress import Progress, silent

_PLAIN = np.dtype(
    [
        ("color", "<f4", plain_aspects.COLOR_WIDTH),
        ("composition", "<f4", plain_aspects.COMPOSITION_WIDTH),
        ("fingerprint", "u1", FINGERPRINT_BYTES),
        ("monochrome", "?"),
    ]
)
# Raise a recipe's number with any change to what it computes.
_PLAIN_RECIPE = f"plain-v1-decoder{DECODER_VERSION}"
THUMBNAIL_RECIPE = f"thumbnail-v1-decoder{DECODER_VERSION}"

Outcome = Callable[[int, str], None]
"""Told the index of each image as it is settled, and why it failed or ""; may raise to stop the work."""


@dataclass(frozen=True)
class Described:
    """Row for row with the paths. Rows of images that failed hold zeros."""

    digests: list[bytes]
    values: dict[str, np.ndarray]


def embed_images(
    paths: Iterable[str | PathLike[str]],
    aspect: Aspect = "overall",
    precision: Precision = "fast",
    *,
    progress: Progress = silent,
) -> np.ndarray:
    """One float32 unit vector for each image, which depends on that image alone. An unreadable file is an error."""
    check_choice("aspect", aspect, Aspect)
    check_choice("precision", precision, Precision)
    if isinstance(paths, str | PathLike):
        raise AvantgardeError(f'paths is the single path "{paths}": give a list of image files.')
    files = list(map(Path, paths))

    def refuse(index: int, reason: str) -> None:
        if reason:
            raise AvantgardeError(f"{files[index]}: {reason}. Replace the file, or leave it out.")

    with open_store() as store:
        return describe_images(files, [aspect], precision, store, progress, refuse).values[aspect]


def describe_images(
    paths: Sequence[Path],
    wanted: Sequence[str],
    precision: Precision,
    store: Store,
    progress: Progress,
    outcome: Outcome,
) -> Described:
    """`wanted` names aspects, "fingerprint", "monochrome", or "thumbnail", which stays in the store."""
    model_recipe = f"{dinov2.recipe(precision)}-decoder{DECODER_VERSION}" if set(wanted) & set(MODEL_ASPECTS) else ""
    homes = {
        name: (model_recipe, dinov2.VIEWS) if name in MODEL_ASPECTS else (_PLAIN_RECIPE, _PLAIN) for name in wanted
    }
    recipes = {THUMBNAIL_RECIPE if name == "thumbnail" else recipe for name, (recipe, _) in homes.items()}
    homes.pop("thumbnail", None)

    digests, rows_of = [], defaultdict(list)
    for index, digest in enumerate(store.digests(paths, progress)):
        digests.append(digest if isinstance(digest, bytes) else b"")
        if isinstance(digest, bytes):
            rows_of[digest].append(index)
        else:
            outcome(index, f"the image cannot be opened ({digest.strerror})")

    def settle(digest: bytes, reason: str) -> None:
        for index in rows_of.pop(digest) if reason else rows_of[digest]:
            outcome(index, reason)

    # In the order of the digests, which is as good as random: the first few then show whether most will fail.
    lacking = {}
    for digest in sorted(rows_of):
        if missing := [recipe for recipe in recipes if not store.has(recipe, digest)]:
            lacking[digest] = (paths[rows_of[digest][0]], missing)
        else:
            settle(digest, "")
    makers: dict[str, Callable[[Picture], bytes]] = {_PLAIN_RECIPE: _plain_record, THUMBNAIL_RECIPE: thumbnail}
    if any(model_recipe in missing for _, missing in lacking.values()):
        progress("Preparing the model", 0, 1)
        encode = dinov2.Encoder(precision)
        progress("Preparing the model", 1, 1)
        makers[model_recipe] = lambda picture: encode(picture.square).tobytes()
    _fill_store(lacking, makers, store, progress, settle)
    return Described(digests, {name: _gather(name, *home, rows_of, len(paths), store) for name, home in homes.items()})


def thumbnail(picture: Picture) -> bytes:
    """A JPEG in the picture's true shape, with none of the file's metadata."""
    size = max(8, round(SIDE * min(1, picture.shape))), max(8, round(SIDE / max(1, picture.shape)))
    encoded = BytesIO()
    picture.square.resize(size, Image.Resampling.BILINEAR).save(encoded, "JPEG", quality=78)
    return encoded.getvalue()


def _plain_record(picture: Picture) -> bytes:
    square = picture.square
    lab = plain_aspects.lab_samples(square)
    color, composition = plain_aspects.color_vector(lab), plain_aspects.composition_vector(square)
    return np.array((color, composition, fingerprint(square), plain_aspects.is_monochrome(lab)), _PLAIN).tobytes()


def _fill_store(
    lacking: dict[bytes, tuple[Path, list[str]]],
    makers: dict[str, Callable[[Picture], bytes]],
    store: Store,
    progress: Progress,
    settle: Callable[[bytes, str], None],
) -> None:
    def compute(digest: bytes) -> dict[str, bytes] | str:
        path, recipes = lacking[digest]
        try:
            picture = load_picture(path)
        except UnreadableImageError as error:
            return str(error)
        return {recipe: makers[recipe](picture) for recipe in recipes}

    with closing(threaded_map(compute, lacking)) as results:
        for done, (digest, result) in enumerate(zip(lacking, results, strict=True), 1):
            if isinstance(result, dict):
                store.put(digest, result)
            settle(digest, result if isinstance(result, str) else "")
            progress("Looking at images", done, len(lacking))


def _gather(
    name: str, recipe: str, record: np.dtype, rows_of: dict[bytes, list[int]], count: int, store: Store
) -> np.ndarray:
    values = np.zeros(count, record[name])
    for digest, rows in rows_of.items():
        values[rows] = np.frombuffer(store.get(recipe, digest) or b"", record)[name]
    return values
