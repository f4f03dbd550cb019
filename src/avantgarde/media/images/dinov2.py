"""The aspects that DINOv2 sees, through constants that are the same for every collection.

`overall` has a quick pass of its own, over the work without its surround. `subject` and `brushwork` share a finer one.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from avantgarde._base.inference import Weights
from avantgarde.media.choices import IMAGE_MODEL, Precision
from avantgarde.media.hub import model_file
from avantgarde.media.images.borders import trimmed
from avantgarde.media.images.decode import SIDE, Picture
from avantgarde.media.images.qualities import MOST_QUALITIES, quality_strengths

# Raise this with any change to the graphs' arithmetic or to trimming, so that cached graphs and vectors are not reused.
_VERSION = 2
CONSTANTS = files(__package__) / "dinov2_constants"


class Pass(NamedTuple):
    """One way through the model."""

    name: str
    side: int
    record: np.dtype[np.void]
    """What it gives."""


OVERALL = Pass("overall", 140, np.dtype([("overall", "<f4", 64), ("qualities", "u1", MOST_QUALITIES)]))
DETAIL = Pass("detail", SIDE, np.dtype([("subject", "<f4", 384), ("brushwork", "<f4", 96)]))
PASSES = {"overall": OVERALL, "qualities": OVERALL, "subject": DETAIL, "brushwork": DETAIL}


@cache
def recipe(model_pass: Pass, precision: Precision) -> str:
    """Names everything that the vectors depend on, apart from the picture."""
    constants = hashlib.sha256(_constants_file("ranges") + _constants_file(model_pass.name)).hexdigest()
    return f"dinov2-small-{IMAGE_MODEL.revision[:8]}-{model_pass.name}-v{_VERSION}-{constants[:8]}-{precision}"


def weights_file() -> Path:
    return model_file(IMAGE_MODEL, "model.safetensors", otherwise="The aspects color and composition need no model.")


def load_constants(name: str) -> dict[str, np.ndarray]:
    """The activations' "ranges", or what was fitted for the pass of that name."""
    return dict(np.load(BytesIO(_constants_file(name))))


def _constants_file(name: str) -> bytes:
    return (CONSTANTS / f"{name}.npz").read_bytes()


def pixels(image: Image.Image, side: int) -> dict[str, np.ndarray]:
    """A graph's input."""
    return {"pixels": np.asarray(image.resize((side, side), Image.Resampling.BICUBIC))}


class Encoder:
    """Turns decoded pictures into the records of one pass."""

    def __init__(self, model_pass: Pass, precision: Precision) -> None:
        # ONNX Runtime is slow to load, and a run whose vectors are all cached never needs it.
        from safetensors.numpy import load_file

        from avantgarde._base.inference.runtime import encoder_session
        from avantgarde.media.images.dinov2_graph import Backbone, detail_graph, overall_graph

        def build(weights: Weights) -> bytes:
            model = Backbone(load_file(weights_file()), weights, model_pass.side, load_constants("ranges"))
            return (overall_graph if model_pass == OVERALL else detail_graph)(model, load_constants(model_pass.name))

        self._pass = model_pass
        self._session = encoder_session(recipe(model_pass, precision), build, exact=precision == "full")

    def outputs(self, picture: Picture, *names: str) -> list[np.ndarray]:
        """Any outputs of the graph: the pass's aspects, `patches`, and for OVERALL the `summary`."""
        return self._run(self._square(picture), names)

    def __call__(self, pictures: Sequence[Picture]) -> list[np.ndarray]:
        """Each step for all the pictures in turn, but each picture by itself."""
        names = ("overall", "summary") if self._pass == OVERALL else self._pass.record.names or ()
        squares = list(map(self._square, pictures))
        outputs = [self._run(square, names) for square in squares]
        return list(map(self._record, outputs))

    def _square(self, picture: Picture) -> Image.Image:
        return trimmed(picture) if self._pass == OVERALL else picture.square

    def _run(self, square: Image.Image, names: Sequence[str]) -> list[np.ndarray]:
        return list(self._session.run(names, pixels(square, self._pass.side)))

    def _record(self, outputs: list[np.ndarray]) -> np.ndarray:
        if self._pass == OVERALL:
            vector, summary = outputs
            return np.array((vector / np.linalg.norm(vector), quality_strengths(summary)), OVERALL.record)
        return np.array(tuple(vector / np.linalg.norm(vector) for vector in outputs), self._pass.record)
