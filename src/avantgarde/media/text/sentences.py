"""Sentence-transformers models on ONNX Runtime: the mean of the token vectors, as their own pooling has it."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from avantgarde._base.inference import Weights
from avantgarde._base.inference.runtime import encoder_session, open_session
from avantgarde.media.choices import HubModel, Precision
from avantgarde.media.hub import model_file
from avantgarde.media.text.bert_graph import Bert, Range

# Activation ranges are measured on these, so that they are the same for every collection.
_CALIBRATION = (
    "We present a method for estimating the shape of a surface from 12 photographs, and compare it with earlier work.",
    "The harbour lay grey and still; a gull cried once, and then the rain came down upon the empty boats!",
    "A fastening device comprising: (a) a base plate, and (b) a spring-loaded lever mounted thereon, as in claim 1.",
    "Why did the painters of Antwerp turn to landscape? Die Antwort ist nicht einfach. Nous ne le savons pas encore.",
)


class SentenceEncoder:
    """Turns a text of any length into a unit vector."""

    def __init__(self, model: HubModel, precision: Precision, recipe: str) -> None:
        self._model = model
        self._tokenizer = _tokenizer(self._file("tokenizer.json"))
        self._piece_tokens = json.loads(self._file("sentence_bert_config.json").read_bytes())["max_seq_length"] - 2
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._session = encoder_session(recipe, self._build, exact=precision == "full")

    def __call__(self, text: str) -> np.ndarray:
        total = np.sum([self._session.run(["sum"], {"ids": piece})[0] for piece in self._pieces(text)], axis=0)
        return np.asarray(total / np.linalg.norm(total))

    def _pieces(self, text: str) -> list[np.ndarray]:
        """The whole text, in runs no longer than the model was trained on. Every token counts the same.

        Runs of equal length would be a little quicker, but their vectors foretell citations less well.
        """
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        starts = range(0, max(1, len(ids)), self._piece_tokens)
        return [
            np.array([[self._opening, *ids[at : at + self._piece_tokens], self._closing]], np.int64) for at in starts
        ]

    def _file(self, name: str) -> Path:
        return model_file(self._model, name, otherwise="Or bring your own vectors with --vectors.")

    def _build(self, weights: Weights) -> bytes:
        tensors, config = load_file(self._file("model.safetensors")), json.loads(self._file("config.json").read_bytes())
        if weights == "float":
            return Bert(tensors, config, weights, {}).serialized()
        session = open_session(Bert(tensors, config, "float", {}, show_activations=True).serialized())
        names = [output.name for output in session.get_outputs() if output.name != "sum"]
        pieces = [piece for text in (*_CALIBRATION, " ".join(_CALIBRATION)) for piece in self._pieces(text)]
        samples = zip(*(session.run(names, {"ids": piece}) for piece in pieces), strict=True)
        ranges = {name: Range.of(np.hstack(tokens)[0]) for name, tokens in zip(names, samples, strict=True)}
        return Bert(tensors, config, weights, ranges).serialized()


def _tokenizer(path: Path) -> Tokenizer:
    # The published file would cut every text off at 128 tokens, and pad it.
    return Tokenizer.from_str(json.dumps(json.loads(path.read_bytes()) | {"truncation": None, "padding": None}))
