"""A BERT sentence encoder as an ONNX graph, assembled from the official weights."""

from typing import Any, NamedTuple

import numpy as np

from avantgarde._base.inference import Weights
from avantgarde._base.inference.graph import Dense, Graph, byte_query_and_key

Tensors = dict[str, np.ndarray]

_USUAL_HIDDEN_SIZE = 3
"""Any hidden unit may reach this on some word, however quiet it was on the few sentences that were measured."""


class Range(NamedTuple):
    """Of each channel of an activation."""

    centre: np.ndarray
    reach: np.ndarray
    """The furthest from the centre."""
    size: np.ndarray
    """The furthest from 0."""

    @classmethod
    def of(cls, tokens: np.ndarray) -> "Range":
        tokens = tokens.astype(np.float64)
        centre = tokens.mean(axis=0)
        return cls(centre, np.abs(tokens - centre).max(axis=0), np.abs(tokens).max(axis=0))


class Bert:
    """From the `ids` of one piece of text to the `sum` of its token vectors.

    An 8-bit graph needs the `ranges` of the activations. They are measured on a float graph with `show_activations`,
    which makes those outputs too. Each half of a block here begins with the norm that ends the half before it, so that
    the norm can even out its input at no cost.
    """

    def __init__(
        self,
        tensors: Tensors,
        config: dict[str, Any],
        weights: Weights,
        ranges: dict[str, Range],
        *,
        show_activations: bool = False,
    ) -> None:
        self._graph, self._tensors, self._ranges, self._show = Graph(weights), tensors, ranges, show_activations
        self._width, self._heads = config["hidden_size"], config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]
        self._blocks = [f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])]
        self._ids = self._graph.input("ids", np.int64, [1, "tokens"])
        self._word_of, self._uses = self._graph.distinct(self._ids)

    def serialized(self) -> bytes:
        """In 8 bits, all the uses of one word go through the last block as their mean, and attend to every token from
        there. That spares two fifths of the block in an abstract, and changes the sum less than rounding does."""
        graph, tokens, norm = self._graph, self._embedded(), "embeddings"
        for block in self._blocks:
            tokens = self._attention(tokens, norm, block, by_word=bool(self._ranges) and block == self._blocks[-1])
            tokens, norm = self._perceptron(tokens, block), f"{block}.output"
        tokens = self._normed(tokens, norm)
        tokens = graph.op("Mul", tokens, self._uses) if self._ranges else tokens
        graph.output("sum", graph.op("ReduceSum", tokens, np.array([0, 1]), keepdims=0))
        return graph.serialized()

    def _embedded(self) -> str:
        words, places, kinds = (
            self._tensors[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        used = self._graph.op("Slice", places + kinds[0], np.array([0]), self._graph.op("Shape", self._ids, start=1))
        return self._graph.op("Add", self._graph.op("Gather", words, self._ids), used)

    def _attention(self, tokens: str, norm: str, block: str, *, by_word: bool) -> str:
        graph, names = self._graph, [f"{block}.attention.self.{part}" for part in ("query", "key", "value")]
        query, key, value, merge = (
            Dense.load(self._tensors, name) for name in (*names, f"{block}.attention.output.dense")
        )
        gains = None
        if self._ranges:
            asked, offered = (self._ranges[name] for name in names[:2])
            query, key, gains = byte_query_and_key(query, key, asked.size, offered.centre, offered.reach, self._heads)
        # Attention weights sum to 1, so a shift and scale of the values passes straight through.
        passing = self._evening(f"{block}.attended", merge)
        evening = self._evening(norm, Dense.load(self._tensors, *names))
        normed = self._shown(norm, self._normed(tokens, norm, *evening))
        asking = self._word_means(normed) if by_word else normed
        queries = self._shown(names[0], graph.dense(asking, query.expecting(*evening)))
        keys = self._shown(names[1], graph.dense(normed, key.expecting(*evening)))
        values = graph.dense(normed, value.rescaled(*passing).expecting(*evening))
        if gains is None:
            attended = self._shown(f"{block}.attended", graph.attention(queries, keys, values, self._heads))
        else:
            attended = graph.byte_attention(queries, keys, values, gains, self._width)
        merged = graph.dense(attended, merge.expecting(*passing).rescaled(-evening[0], 1))
        return graph.op("Add", self._scaled(asking, evening[1]), merged)

    def _perceptron(self, tokens: str, block: str) -> str:
        graph, norm = self._graph, f"{block}.attention.output"
        widen, narrow = (Dense.load(self._tensors, f"{block}.{part}.dense") for part in ("intermediate", "output"))
        evening = self._evening(norm, widen)
        normed = self._shown(norm, self._normed(tokens, norm, *evening))
        hidden = self._shown(f"{block}.hidden", graph.op("Gelu", graph.dense(normed, widen.expecting(*evening))))
        usual = None
        if self._ranges:
            # Most of the error arises here, from a few huge units. Squared, their sizes are taken out wholly.
            measured = self._ranges[f"{block}.hidden"]
            scale = narrow.smoothing(np.maximum(measured.size, _USUAL_HIDDEN_SIZE) ** 2)
            hidden, narrow = self._scaled(hidden, 1 / scale), narrow.expecting(0 * scale, scale)
            usual = measured.centre / scale
        narrowed = graph.dense(hidden, narrow.rescaled(-evening[0], 1), usual)
        return graph.op("Add", self._scaled(normed, evening[1]), narrowed)

    def _word_means(self, tokens: str) -> str:
        graph = self._graph
        zeros = graph.op("Expand", np.zeros(self._width), graph.op("Shape", self._uses))
        sums = graph.op("ScatterND", zeros, self._word_of, graph.reshape(tokens, -1, self._width), reduction="add")
        return graph.reshape(graph.op("Div", sums, self._uses), 1, -1, self._width)

    def _normed(self, tokens: str, norm: str, shift: np.ndarray | float = 0, scale: np.ndarray | float = 1) -> str:
        gain, bias = self._tensors[f"{norm}.LayerNorm.weight"], self._tensors[f"{norm}.LayerNorm.bias"]
        return self._graph.op("LayerNormalization", tokens, gain / scale, (bias - shift) / scale, epsilon=self._epsilon)

    def _scaled(self, value: str, scale: np.ndarray) -> str:
        return self._graph.op("Mul", value, scale) if self._ranges else value

    def _shown(self, place: str, value: str) -> str:
        if self._show:
            self._graph.output(place, value)
        return value

    def _evening(self, place: str, layer: Dense) -> tuple[np.ndarray, np.ndarray]:
        if not self._ranges:
            return np.zeros(self._width), np.ones(self._width)
        return self._ranges[place].centre, layer.smoothing(self._ranges[place].reach)
