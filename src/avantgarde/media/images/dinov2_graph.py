"""DINOv2-small as an ONNX graph, assembled from the official weights. The hub has no official graph, and ours can
show the middle blocks, where style lives."""

import numpy as np

from avantgarde._base.inference import Weights
from avantgarde._base.inference.graph import Dense, Graph, byte_query_and_key

WIDTH, HEADS, BLOCKS, PATCH = 384, 6, 12, 14
MAP_BLOCK = 9
"""The block after which patch tokens match best from one painting to another."""

_STATISTICS_BLOCKS, _CLASS_BLOCKS = (3, 5, 7, 9, 11), (6, 7, 8, 9, 10, 11, 12)
_TEXTURE_BLOCKS = (2, 5)
_OUTLIER_BLOCKS = (3, 7, 8, 9, 10)
"""Where evening out the hidden layer, which costs a pass over it, measurably helps."""
_HEAD = WIDTH // HEADS
_TRAINED_GRID = 37
_PIXEL_MEAN, _PIXEL_DEVIATION = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
_QUERY_KEY_VALUE = tuple(f"attention.attention.{part}" for part in ("query", "key", "value"))

Tensors = dict[str, np.ndarray]


class Backbone:
    """The model's blocks, from square `pixels` to the tokens after each. It always outputs `patches`, the grid of
    tokens after MAP_BLOCK.

    `ranges` give 8-bit graphs the usual centre and reach of each activation. They are measured with
    `show_activations`, which makes those outputs too.
    """

    def __init__(
        self, tensors: Tensors, weights: Weights, side: int, ranges: Tensors, *, show_activations: bool = False
    ) -> None:
        self.graph, self._tensors, grid = Graph(weights), tensors, side // PATCH
        self._patches = grid * grid
        self._tokens = [_embed_patches(self.graph, tensors, grid)]
        for number in range(1, BLOCKS + 1):
            block = _Block(self.graph, tensors, number, {} if weights == "float" else ranges, show_activations)
            tokens = self._tokens[-1]
            self._tokens.append(block.whole(tokens) if number < BLOCKS else block.class_token_only(tokens))
        self.graph.output("patches", self.graph.reshape(self._patch_tokens(MAP_BLOCK), grid, grid, WIDTH))

    def class_token(self, block: int) -> str:
        return self.graph.tokens(self._tokens[block], 0, 1)

    def pooled(self) -> str:
        """The model's own output."""
        gain, bias = self._tensors["layernorm.weight"], self._tensors["layernorm.bias"]
        return _layer_norm(self.graph, self._tokens[BLOCKS], gain, bias)

    def mean_and_deviation(self, block: int) -> tuple[str, str]:
        """Of the patch tokens."""
        graph, patches = self.graph, self._patch_tokens(block)
        average = np.full((1, 1, self._patches), 1 / self._patches)
        mean = graph.op("MatMul", average, patches)
        centred = graph.op("Sub", patches, mean)
        return mean, graph.op("Sqrt", graph.op("MatMul", average, graph.op("Mul", centred, centred)))

    def _patch_tokens(self, block: int) -> str:
        return self.graph.tokens(self._tokens[block], 1, 1 + self._patches)


def overall_graph(model: Backbone, constants: Tensors) -> bytes:
    """Outputs a `summary`, in rows of 384: the class token after each of _CLASS_BLOCKS, then the means of the patch
    tokens after each of _STATISTICS_BLOCKS, then their deviations. Once there are `constants`, also `overall`."""
    graph = model.graph
    means, deviations = zip(*map(model.mean_and_deviation, _STATISTICS_BLOCKS), strict=True)
    summary = graph.op("Concat", *map(model.class_token, _CLASS_BLOCKS), *means, *deviations, axis=2)
    graph.output("summary", graph.reshape(summary, -1))
    if constants:
        graph.output(
            "overall", graph.reshape(_head(graph, _projected(graph, summary, constants, "axes"), constants), -1)
        )
    return graph.serialized()


def _head(graph: Graph, values: str, constants: Tensors) -> str:
    """A small network. Its last output is cut off at 0, where paintings lie; noise and blanks lie far along it."""
    direct, widen, narrow = (Dense.load(constants, name) for name in ("direct", "widen", "narrow"))
    hidden = graph.op("Gelu", graph.exact_dense(values, widen))
    outputs = graph.op("Add", graph.exact_dense(values, direct), graph.exact_dense(hidden, narrow))
    return graph.op("Max", outputs, np.append(np.full(len(direct.bias) - 1, -np.inf), 0))


def detail_graph(model: Backbone, constants: Tensors) -> bytes:
    """Outputs `subject`, and `texture`: the mean and deviation of the patch tokens after each of _TEXTURE_BLOCKS.
    Once there are `constants`, also `brushwork`."""
    graph = model.graph
    texture = graph.op(
        "Concat", *(part for block in _TEXTURE_BLOCKS for part in model.mean_and_deviation(block)), axis=2
    )
    graph.output("subject", graph.reshape(model.pooled(), -1))
    graph.output("texture", graph.reshape(texture, -1))
    if constants:
        graph.output("brushwork", graph.reshape(_projected(graph, texture, constants, "brushwork"), -1))
    return graph.serialized()


def _projected(graph: Graph, values: str, constants: Tensors, matrix: str) -> str:
    standard = graph.op("Div", graph.op("Sub", values, constants["mean"]), constants["deviation"])
    axes = constants[matrix].astype(np.float64)
    return graph.dense(standard, Dense(axes, np.zeros(axes.shape[1])))


def _embed_patches(graph: Graph, tensors: Tensors, grid: int) -> str:
    pixels = graph.reshape(graph.input("pixels", np.uint8, [grid * PATCH, grid * PATCH, 3]), grid, PATCH, grid, -1)
    patches = graph.reshape(graph.op("Transpose", pixels, perm=[0, 2, 1, 3]), 1, grid * grid, -1)
    kernel = tensors["embeddings.patch_embeddings.projection.weight"].transpose(2, 3, 1, 0).reshape(-1, WIDTH)
    mean, deviation = np.tile(_PIXEL_MEAN, PATCH**2), np.tile(_PIXEL_DEVIATION, PATCH**2)
    projection = Dense(kernel, tensors["embeddings.patch_embeddings.projection.bias"])
    embedded = graph.exact_dense(
        graph.to_float(patches), projection.expecting(-mean / deviation, 1 / (255 * deviation))
    )

    positions = tensors["embeddings.position_embeddings"][0]
    trained = positions[1:].T.reshape(1, WIDTH, _TRAINED_GRID, _TRAINED_GRID)
    # ONNX's default cubic is PyTorch's bicubic, which transformers uses here.
    resized = graph.op("Resize", trained, "", "", np.array([1, WIDTH, grid, grid], np.int64), mode="cubic")
    placed = graph.op("Add", embedded, graph.op("Transpose", graph.reshape(resized, 1, WIDTH, -1), perm=[0, 2, 1]))
    return graph.op("Concat", tensors["embeddings.cls_token"] + positions[0], placed, axis=1)


def _layer_norm(graph: Graph, tokens: str, gain: np.ndarray, bias: np.ndarray) -> str:
    return graph.op("LayerNormalization", tokens, gain, bias, epsilon=1e-6)


class _Block:
    """One transformer block. Each dense layer's input is evened out for 8 bits by the step that produces it."""

    def __init__(self, graph: Graph, tensors: Tensors, number: int, ranges: Tensors, show: bool) -> None:
        prefix = f"encoder.layer.{number - 1}."
        self._tensors = {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}
        self._graph, self._number, self._ranges, self._show = graph, number, ranges, show
        self._query, self._key, self._value = (Dense.load(self._tensors, name) for name in _QUERY_KEY_VALUE)
        self._widen = Dense.load(self._tensors, "mlp.fc1")
        self._merge, self._narrow = (
            Dense.load(self._tensors, layer).rescaled(0, 1 / self._tensors[f"{scale}.lambda1"])
            for layer, scale in (("attention.output.dense", "layer_scale1"), ("mlp.fc2", "layer_scale2"))
        )

    def whole(self, tokens: str) -> str:
        tokens = self._graph.op("Add", tokens, self._attention(tokens))
        return self._graph.op("Add", tokens, self._perceptron(tokens))

    def _attention(self, tokens: str) -> str:
        graph = self._graph
        # Attention weights sum to 1, so a shift and scale of the values passes straight through.
        passing = self._evening("merge", self._merge)
        query, key, gains = self._query_and_key()
        layers = query, key, self._value.rescaled(*passing)
        evening = self._evening("norm1", Dense.load(self._tensors, *_QUERY_KEY_VALUE))
        normed = self._shown("norm1", self._normed(tokens, "norm1", *evening))
        queries, keys, values = (graph.dense(normed, layer.expecting(*evening)) for layer in layers)
        if gains is None:
            attended = graph.attention(self._shown("query", queries), self._shown("key", keys), values, HEADS)
        else:
            attended = graph.byte_attention(queries, keys, values, gains, WIDTH)
        return graph.dense(self._shown("merge", attended), self._merge.expecting(*passing))

    def _query_and_key(self) -> tuple[Dense, Dense, np.ndarray | None]:
        if not self._ranges:
            return self._query, self._key, None
        (_, query_reach), (key_centre, key_reach) = self._range("query"), self._range("key")
        return byte_query_and_key(self._query, self._key, query_reach, key_centre, key_reach, HEADS)

    def _perceptron(self, tokens: str) -> str:
        graph = self._graph
        # In the first block a smooth picture's patches differ by less than one 8-bit step, which later blocks magnify.
        dense = graph.fine_dense if self._number == 1 else graph.dense
        evening = self._evening("norm2", self._widen)
        normed = self._shown("norm2", self._normed(tokens, "norm2", *evening))
        hidden = self._shown("narrow", graph.op("Gelu", dense(normed, self._widen.expecting(*evening))))
        if not self._ranges or self._number not in _OUTLIER_BLOCKS:
            return dense(hidden, self._narrow)
        no_shift, scale = self._evening("narrow", self._narrow)
        return dense(graph.op("Mul", hidden, 1 / scale), self._narrow.expecting(no_shift, scale))

    def class_token_only(self, tokens: str) -> str:
        """The last block's patch tokens are never read. With one query, keys and values need not be formed:
        q·(x K) = (K q)·x, and the weighted sum of x V is that of x, times V. The keys' bias cancels in the softmax.
        """
        graph, query, key, value = self._graph, self._query, self._key, self._value
        normed = self._normed(tokens, "norm1")
        asked = graph.reshape(
            graph.exact_dense(graph.tokens(normed, 0, 1), query.rescaled(0, _HEAD**0.5)), HEADS, 1, _HEAD
        )
        probes = graph.reshape(graph.op("MatMul", asked, key.weight.T.reshape(HEADS, _HEAD, WIDTH)), 1, HEADS, WIDTH)
        attention = graph.op("Softmax", graph.op("MatMul", probes, graph.op("Transpose", normed, perm=[0, 2, 1])))
        gathered = graph.reshape(graph.op("MatMul", attention, normed), HEADS, 1, WIDTH)
        values = graph.op("MatMul", gathered, value.weight.reshape(WIDTH, HEADS, _HEAD).transpose(1, 0, 2))
        merge = self._merge.expecting(value.bias, np.ones(WIDTH))
        token = graph.op("Add", graph.tokens(tokens, 0, 1), graph.dense(graph.reshape(values, 1, 1, WIDTH), merge))
        hidden = graph.op("Gelu", graph.dense(self._normed(token, "norm2"), self._widen))
        return graph.op("Add", token, graph.dense(hidden, self._narrow))

    def _normed(self, tokens: str, norm: str, shift: np.ndarray | float = 0, scale: np.ndarray | float = 1) -> str:
        gain, bias = self._tensors[f"{norm}.weight"], self._tensors[f"{norm}.bias"]
        return _layer_norm(self._graph, tokens, gain / scale, (bias - shift) / scale)

    def _shown(self, place: str, value: str) -> str:
        if self._show:
            self._graph.output(f"{self._number}.{place}", value)
        return value

    def _range(self, place: str) -> np.ndarray:
        return self._ranges[f"{self._number}.{place}"].astype(np.float64)

    def _evening(self, place: str, layer: Dense) -> tuple[np.ndarray, np.ndarray]:
        if not self._ranges:
            return np.zeros(len(layer.weight)), np.ones(len(layer.weight))
        centre, reach = self._range(place)
        return centre, layer.smoothing(reach)
