"""From texts to vectors, through the cache."""

import hashlib
from collections.abc import Iterable
from contextlib import closing

import numpy as np

from avantgarde.errors import AvantgardeError
from avantgarde.features.choices import TEXT_MODELS, HubModel, Precision, check_choice
from avantgarde.features.store import open_store
from avantgarde.parallel import threaded_map
from avantgarde.progress import Progress, silent

MOST_CHARACTERS = 20_000_000
# Raise this with any change to the arithmetic or to the cutting into pieces, so that cached vectors are not reused.
_VERSION = 1
_WIDTH = 384


def text_model(name: str | None) -> HubModel:
    for short_name, model in TEXT_MODELS.items():
        if (name or "english") in (short_name, model.name, model.name.partition("/")[2]):
            return model
    raise AvantgardeError(f'model is "{name}", but must be one of: {", ".join(TEXT_MODELS)}.')


def text_problem(text: object) -> str:
    """Why a text cannot be embedded, or ""."""
    if not isinstance(text, str) or not text.strip():
        return "no text"
    return f"text too long (over {MOST_CHARACTERS:,} characters)" if len(text) > MOST_CHARACTERS else ""


def embed_texts(
    texts: Iterable[str], model: str | None = None, precision: Precision = "fast", *, progress: Progress = silent
) -> np.ndarray:
    """One float32 unit vector for each text, however long. `model` is "english" (the default) or "multilingual"."""
    check_choice("precision", precision, Precision)
    if isinstance(texts, str):
        raise AvantgardeError("texts is a single string: give a list of them.")
    chosen, digests, distinct = text_model(model), [], {}
    for index, text in enumerate(texts):
        if problem := text_problem(text):
            raise AvantgardeError(f"texts[{index}]: {problem}. Fill it in, divide it, or leave it out.")
        encoded = text.encode(errors="replace")
        digests.append(hashlib.sha256(encoded).digest())
        distinct[digests[-1]] = encoded
    recipe = f"{chosen.name.partition('/')[2]}-{chosen.revision[:8]}-v{_VERSION}-{precision}"
    with open_store() as store:
        if lacking := [digest for digest in distinct if not store.has(recipe, digest)]:
            # ONNX Runtime is slow to load, and a run whose vectors are all cached never needs it.
            from avantgarde.features.sentences import SentenceEncoder

            progress("Preparing the model", 0, 1)
            encode = SentenceEncoder(chosen, precision, recipe)
            progress("Preparing the model", 1, 1)
            with closing(threaded_map(lambda digest: encode(distinct[digest].decode()), lacking)) as vectors:
                for done, (digest, vector) in enumerate(zip(lacking, vectors, strict=True), 1):
                    store.put(digest, {recipe: vector.tobytes()})
                    progress("Reading texts", done, len(lacking))
        packed = bytearray().join(store.get(recipe, digest) or b"" for digest in digests)
    return np.frombuffer(packed, np.float32).reshape(len(digests), _WIDTH)
