"""What can be computed from a picture, and under which key the cache keeps it."""

from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from avantgarde._base.errors import AvantgardeError
from avantgarde.media.choices import CLASSIFIER, IMAGE_MODEL, LARGE_SIDE, Precision
from avantgarde.media.hub_models import TorchModel, torch_model
from avantgarde.media.images import dinov2, plain_aspects
from avantgarde.media.images.decode import DECODER_VERSION, SIDE, Picture, UnreadableImageError, load_picture
from avantgarde.media.images.likeness import FINGERPRINT, fingerprint
from avantgarde.media.images.qualities import head_version
from avantgarde.media.protocol import Recipe, model_citation
from avantgarde.media.torch_encoders import TorchImageEncoder
from avantgarde.media.workspace import FAILURE, Values, loaded

_PLAIN = np.dtype(
    [("color", "<f4", plain_aspects.COLOR_WIDTH), ("composition", "<f4", plain_aspects.COMPOSITION_WIDTH)]
)
_TRAITS = np.dtype([("fingerprint", FINGERPRINT), ("monochrome", "?")])
"""Every scoring needs these, and few need the plain aspects."""
# Raise a number with any change to what is computed.
_PLAIN_VERSION = 2
_PLAIN_KEY = f"plain-aspects-v{_PLAIN_VERSION}-decoder{DECODER_VERSION}"
_TRAITS_KEY = f"traits-v1-decoder{DECODER_VERSION}"
JPEG_KEYS = {name: f"{name}-v1-decoder{DECODER_VERSION}" for name in ("thumbnail", "large")}
# A larger picture that is barely larger is not worth storing.
_LEAST_LARGE_SIDE = 5 * SIDE // 4

_METHODS = {
    "overall": (
        "64 numbers computed from the class tokens and patch statistics of {model} by a small network, which was "
        "fitted without style or date labels to discount the reproduction and the differences within one artist's work"
    ),
    "subject": "the output class token of {model}",
    "brushwork": "a projection of the early patch statistics of {model} that discounts colour and layout",
    "classemes": "the outputs of the object classifier {model}",
    "color": "the square root of a CIELAB histogram",
    "composition": "a coarse map of its tones and contours",
}


@dataclass(frozen=True)
class ImageEncoder:
    """The choice of models. It is the task too: given files and the names wanted of each, it computes their values.

    A name is an aspect, "qualities", "fingerprint", "monochrome", "thumbnail" or "large". The user's `model` takes
    the place of `overall`.
    """

    precision: Precision = "fast"
    model: TorchModel | None = None
    device: str = "cpu"

    @classmethod
    def chosen(cls, aspects: list[str], precision: Precision, model: str | None, device: str) -> "ImageEncoder":
        """Refuses a choice that would otherwise be passed over in silence."""
        encoder = cls(precision, torch_model(model, device) if model else None, device)
        if model and "overall" not in aspects:
            raise AvantgardeError("--model takes the place of the aspect overall, which is not asked for. Add it.")
        if device != "cpu" and not any(map(encoder._torch_model, aspects)):
            raise AvantgardeError(f"--device is for PyTorch models. Add --model, such as {IMAGE_MODEL.name}.")
        return encoder

    @classmethod
    def following(cls, aspect: str, recipe: Recipe) -> "ImageEncoder":
        """The nearest that this version comes to a run's recipe."""
        if _is_users_model(aspect, recipe):
            return cls("full", torch_model(recipe["source"], "cpu", revision=recipe.get("revision")))
        return cls("full" if recipe.get("precision") == "full" else "fast")

    @staticmethod
    def describe(aspect: str, recipe: Recipe) -> str:
        method = "the pooled output of {model}" if _is_users_model(aspect, recipe) else _METHODS[aspect]
        model = model_citation(recipe) if "name" in recipe else ""
        framing = "Images were taken whole, without cropping."
        if aspect == "overall" and not _is_users_model(aspect, recipe):
            if recipe.get("side") == dinov2.OVERALL.side:
                framing = "A mount, frame or backdrop was trimmed where one was found."
            else:
                method = "a projection of the class tokens and patch statistics of {model}"
        return f"Each work was represented by {method.format(model=model)}. {framing}"

    def _torch_model(self, name: str) -> TorchModel | None:
        if name == "classemes":
            return TorchModel(*CLASSIFIER, self.device, classifier=True)
        return self.model if name == "overall" else None

    def has_model(self, name: str) -> bool:
        return name in dinov2.PASSES or self._torch_model(name) is not None

    def recipe(self, aspect: str) -> Recipe:
        if model := self._torch_model(aspect):
            return model.recipe() | {"decoder": DECODER_VERSION}
        decoding = {"decoder": DECODER_VERSION, "side": SIDE}
        if aspect in dinov2.PASSES:
            model_pass = dinov2.PASSES[aspect]
            arithmetic = {
                "precision": self.precision,
                "graph_and_projection": dinov2.recipe(model_pass, self.precision),
            }
            return IMAGE_MODEL._asdict() | arithmetic | decoding | {"side": model_pass.side}
        return {"version": _PLAIN_VERSION} | decoding

    def cache_key(self, name: str) -> str:
        if model := self._torch_model(name):
            return f"{model.cache_key}-decoder{DECODER_VERSION}"
        if name in dinov2.PASSES:
            head = f"-qualities-{head_version()}" * (dinov2.PASSES[name] == dinov2.OVERALL)
            return f"{dinov2.recipe(dinov2.PASSES[name], self.precision)}{head}-decoder{DECODER_VERSION}"
        return _TRAITS_KEY if name in (_TRAITS.names or ()) else JPEG_KEYS.get(name, _PLAIN_KEY)

    def unpack(self, name: str, values: bytes | bytearray, count: int) -> np.ndarray:
        """A name's part of `count` of its key's values, which lie end to end."""
        if self._torch_model(name):
            return np.frombuffer(values, "<f4").reshape(count, -1 if count else 0)
        plain = _TRAITS if self.cache_key(name) == _TRAITS_KEY else _PLAIN
        return np.frombuffer(values, dinov2.PASSES[name].record if name in dinov2.PASSES else plain)[name]

    def prepare(self, name: str) -> None:
        """Load the model, if there is one, so that its errors come before any picture is read."""
        if model := self._torch_model(name):
            loaded(TorchImageEncoder, model)
        elif name in dinov2.PASSES:
            loaded(dinov2.Encoder, dinov2.PASSES[name], self.precision)

    def __call__(self, tasks: list[tuple[Path, tuple[str, ...]]]) -> list[Values]:
        results: list[Values] = [{} for _ in tasks]
        wanting: dict[str, dict[int, Picture]] = defaultdict(dict)
        for at, (path, names) in enumerate(tasks):
            try:
                picture = load_picture(path)
            except UnreadableImageError as error:
                results[at][FAILURE] = str(error).encode(errors="replace")
                continue
            for name in names:
                wanting[name][at] = picture
        for name, pictures in wanting.items():
            for at, value in zip(pictures, self._values(name, list(pictures.values())), strict=True):
                results[at][self.cache_key(name)] = value
        return results

    def _values(self, name: str, pictures: list[Picture]) -> list[bytes]:
        if model := self._torch_model(name):
            return [loaded(TorchImageEncoder, model)(picture).tobytes() for picture in pictures]
        if name in dinov2.PASSES:
            return [
                record.tobytes() for record in loaded(dinov2.Encoder, dinov2.PASSES[name], self.precision)(pictures)
            ]
        if name in JPEG_KEYS:
            return [large_jpeg(picture.whole) if name == "large" else _thumbnail(picture) for picture in pictures]
        record = _traits_record if self.cache_key(name) == _TRAITS_KEY else _plain_record
        return [record(picture.square) for picture in pictures]


def _is_users_model(aspect: str, recipe: Recipe) -> bool:
    return aspect == "overall" and "source" in recipe


def _thumbnail(picture: Picture) -> bytes:
    """A JPEG in the picture's true shape, with none of the file's metadata."""
    size = max(8, round(SIDE * min(1, picture.shape))), max(8, round(SIDE / max(1, picture.shape)))
    encoded = BytesIO()
    picture.square.resize(size, Image.Resampling.BILINEAR).save(encoded, "JPEG", quality=78)
    return encoded.getvalue()


def large_jpeg(whole: Image.Image, side: int = LARGE_SIDE) -> bytes:
    """The same at up to `side` pixels, or nothing if the picture is no larger than its thumbnail."""
    if max(whole.size) < _LEAST_LARGE_SIDE:
        return b""
    width, height = (max(8, round(length * min(1, side / max(whole.size)))) for length in whole.size)
    resized, encoded = whole.resize((width, height), Image.Resampling.HAMMING), BytesIO()
    resized.info = {}
    resized.save(encoded, "JPEG", quality=78)
    return encoded.getvalue()


def _plain_record(square: Image.Image) -> bytes:
    color = plain_aspects.color_vector(plain_aspects.lab_samples(square))
    return np.array((color, plain_aspects.composition_vector(square)), _PLAIN).tobytes()


def _traits_record(square: Image.Image) -> bytes:
    monochrome = plain_aspects.is_monochrome(plain_aspects.lab_samples(square))
    return np.array((fingerprint(square), monochrome), _TRAITS).tobytes()
