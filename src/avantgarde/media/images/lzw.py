"""TIFF's LZW and its horizontal predictor (TIFF 6.0, sections 13 and 14), which most compressed masters use.

The libraries' decoders build each string a byte at a time. In a photograph nearly every string is under 8 bytes long,
so this one keeps it in a machine word and writes it at one stroke.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

_CLEAR, _END, _CODES, _FIRST_WIDTH = 256, 257, 4096, 9
_WORD = 8
# Numba supplies an intrinsic's first argument, which its type hints do not know.
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def decompressed(stream: bytes, size: int) -> np.ndarray | None:
    """The first `size` bytes that the stream holds; None if it has fewer, or is irregular in any way."""
    # The margins let whole words be read and written at the very end.
    output = np.empty(size + _CODES + 2 * _WORD, np.uint8)
    regular = _decode(np.frombuffer(stream + bytes(_WORD), np.uint8), 8 * len(stream), output, size)
    return output[:size] if regular else None


@_intrinsic
def _word_at(context: Any, array: Any, at: Any) -> Any:
    """Eight bytes, however they are aligned. Every machine that Numba runs on puts the lowest first."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return types.uint64(array, at), generate


@_intrinsic
def _put_word(context: Any, array: Any, at: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, at, types.uint64), generate


@_intrinsic
def _bytes_reversed(context: Any, word: Any) -> Any:
    return types.uint64(word), lambda context, builder, signature, arguments: builder.bswap(arguments[0])


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(start, [arguments[1]]), context.get_value_type(types.uint64).as_pointer())


@njit(nogil=True, cache=True)
def _decode(stream: np.ndarray, bits: int, output: np.ndarray, size: int) -> bool:
    """Whether the stream is regular and fills `size`. No string is longer than _CODES, which bounds each write."""
    # Each code's first bytes and its length; and for a long one, where the output holds all of it.
    heads, lengths, places = np.arange(_CODES).astype(np.uint64), np.ones(_CODES, np.int64), np.zeros(_CODES, np.int64)
    bit, written, width, newest, head, length = 0, 0, _FIRST_WIDTH, _END, np.uint64(0), 1
    if bits < width or _code_at(stream, 0, width) != _CLEAR:
        return False
    while written < size:
        # Codes widen one entry early.
        last = _CODES if 1 << width == _CODES else (1 << width) - 1
        for entry in range(np.uint64(newest), np.uint64(min(last, newest + (bits - bit) // width))):
            code = _code_at(stream, bit, width)
            if code > entry or code >> np.uint64(1) == _CLEAR >> 1 or written >= size:
                break
            # The newest string is the last one written and the first byte of this one, which may be that very string.
            heads[entry], lengths[entry] = head, length + 1
            if length < _WORD:
                heads[entry] = head | (heads[code] & np.uint64(255)) << np.uint64(8 * length)
            else:
                places[entry] = written - length
            head, length = heads[code], lengths[code]
            _put_word(output, written, head)
            if length > _WORD:
                for at in range(_WORD, length, _WORD):
                    _put_word(output, written + at, _word_at(output, places[code] + at))
            bit, written, newest = bit + width, written + length, newest + 1
        if newest == last < _CODES:
            width += 1
        elif bit + width <= bits and _code_at(stream, bit, width) == _CLEAR:
            bit, width, newest = bit + width, _FIRST_WIDTH, _END
        else:
            break
    return written >= size


@njit(inline="always")
def _code_at(stream: np.ndarray, bit: int, width: int) -> np.uint64:
    return np.uint64((_bytes_reversed(_word_at(stream, bit >> 3)) << np.uint64(bit & 7)) >> np.uint64(64 - width))


@njit(nogil=True, cache=True)
def undo_differences(samples: np.ndarray) -> None:
    """In rows x columns x channels of whole numbers, each of which is the step from the pixel to its left."""
    for row in samples:
        if row.shape[1] == 3:
            red = green = blue = 0
            for column in range(len(row)):
                red, green, blue = red + row[column, 0], green + row[column, 1], blue + row[column, 2]
                row[column, 0], row[column, 1], row[column, 2] = red, green, blue
        else:
            for channel in range(row.shape[1]):
                level = 0
                for column in range(len(row)):
                    level += row[column, channel]
                    row[column, channel] = level
