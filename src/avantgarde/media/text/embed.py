"""From texts to vectors, through the cache."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.options import public
from avantgarde._base.progress import Progress, silent
from avantgarde.media.choices import TEXT_MODELS, HubModel, Precision, check_choice
from avantgarde.media.hub_models import TorchModel, torch_model
from avantgarde.media.protocol import Recipe
from avantgarde.media.torch_encoders import TorchTextEncoder
from avantgarde.media.workspace import Values, Workspace, loaded, open_workspace

MOST_CHARACTERS = 20_000_000
# Raise this with any change to the arithmetic or to the cutting into pieces, so that cached vectors are not reused.
_VERSION = 2
WIDTH = 384


@dataclass(frozen=True)
class TextEncoder:
    """The choice of model. It is the task too: given texts, it computes their vectors."""

    model: HubModel | TorchModel
    precision: Precision

    @classmethod
    def named(cls, name: str | None, precision: Precision, device: str) -> "TextEncoder":
        """A built-in model runs on ONNX Runtime, unless another device is asked for."""
        for short_name, model in TEXT_MODELS.items():
            if (name or "english") in (short_name, model.name, model.name.partition("/")[2]):
                return cls(model if device == "cpu" else TorchModel(*model, device), precision)
        return cls(torch_model(str(name), device), precision)

    @classmethod
    def following(cls, recipe: Recipe) -> "TextEncoder":
        """The nearest that this version comes to a run's recipe."""
        if "source" in recipe:
            return cls(torch_model(recipe["source"], "cpu", revision=recipe.get("revision")), "full")
        built_in = {model.name: model for model in TEXT_MODELS.values()}
        model = built_in.get(recipe.get("name", ""), TEXT_MODELS["english"])
        return cls(model, "full" if recipe.get("precision") == "full" else "fast")

    @property
    def cache_key(self) -> str:
        if isinstance(self.model, TorchModel):
            return f"{self.model.cache_key}-text"
        return f"{self.model.name.partition('/')[2]}-{self.model.revision[:8]}-v{_VERSION}-{self.precision}"

    def recipe(self) -> Recipe:
        if isinstance(self.model, TorchModel):
            return self.model.recipe()
        return self.model._asdict() | {"precision": self.precision, "version": _VERSION}

    def load(self) -> Callable[[str], np.ndarray]:
        if isinstance(self.model, TorchModel):
            return loaded(TorchTextEncoder, self.model)
        # ONNX Runtime is slow to load, and a run whose vectors are all cached never needs it.
        from avantgarde.media.text.sentences import SentenceEncoder

        return loaded(SentenceEncoder, self.model, self.precision, self.cache_key)

    def __call__(self, texts: list[bytes]) -> list[Values]:
        return [{self.cache_key: self.load()(text.decode()).tobytes()} for text in texts]


def text_problem(text: object) -> str:
    """Why a text cannot be embedded, or ""."""
    if not isinstance(text, str) or not text.strip():
        return "no text"
    return f"text too long (over {MOST_CHARACTERS:,} characters)" if len(text) > MOST_CHARACTERS else ""


@public()
def embed_texts(
    texts: Iterable[str],
    model: str | None = None,
    precision: Precision = "fast",
    *,
    device: str = "cpu",
    progress: Progress = silent,
) -> np.ndarray:
    """One float32 unit vector for each text, however long.

    Parameters
    ----------
    texts
        The texts themselves, not the names of files.
    model
        english (the default), multilingual, or any transformers text encoder, by hub name or folder.
    precision
        fast runs the model in 8 bits; full in float32, as transformers does.
    device
        Where PyTorch models run: cpu, cuda, cuda:1, mps.
    progress
        Called with a stage's name, the units done and the units in all.
    """
    check_choice("precision", precision, Precision)
    if isinstance(texts, str):
        raise AvantgardeError("texts is a single string: give a list of them.")
    with open_workspace(progress) as workspace:
        return text_vectors(texts, TextEncoder.named(model, precision, device), workspace)


def text_vectors(texts: Iterable[str], encoder: TextEncoder, workspace: Workspace) -> np.ndarray:
    digests, lacking, key = [], {}, encoder.cache_key
    for index, text in enumerate(texts):
        if problem := text_problem(text):
            raise AvantgardeError(f"texts[{index}]: {problem}. Fill it in, divide it, or leave it out.")
        encoded = text.encode(errors="replace")
        digests.append(digest := hashlib.sha256(encoded).digest())
        if not workspace.cache.has(key, digest):
            lacking[digest] = encoded
    if lacking:
        workspace.prepare(encoder.load)
        deque(workspace.fill_cache(encoder, lacking, "Reading texts"), maxlen=0)
    packed = workspace.cache.joined(key, digests)
    return np.frombuffer(packed, np.float32).reshape(len(digests), -1 if digests else WIDTH)
