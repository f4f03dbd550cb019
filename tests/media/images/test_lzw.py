"""The LZW decoder gives what imagecodecs gives, or nothing."""

import numpy as np
import pytest
from imagecodecs import lzw_decode, lzw_encode

from avantgarde.media.images.lzw import decompressed, undo_differences

CHANCE = np.random.default_rng(0)
DATA = {
    "one byte": b"x",
    "noise, which fills the table many times": CHANCE.bytes(100_000),
    "few levels, in strings of about a word": CHANCE.integers(0, 2, 300_000, np.uint8).tobytes(),
    "a blank, in the longest strings there can be": bytes(8_000_000),
    "a pattern": b"avantgarde!" * 20_000,
    "runs": CHANCE.integers(0, 256, 5_000, np.uint8).repeat(CHANCE.integers(1, 40, 5_000)).tobytes(),
}


@pytest.mark.parametrize("name", DATA)
def test_it_gives_back_what_was_compressed(name):
    data, stream = DATA[name], lzw_encode(DATA[name])
    assert decompressed(stream, len(data)).tobytes() == data
    assert decompressed(stream, len(data) // 2).tobytes() == data[: len(data) // 2]
    assert decompressed(stream, len(data) + 1) is None


def test_a_stream_may_end_at_any_code():
    data = CHANCE.bytes(4_200)
    for size in range(1, len(data)):
        assert decompressed(lzw_encode(data[:size]), size).tobytes() == data[:size]


def test_a_stream_that_is_cut_short_or_in_the_old_bit_order_is_left_to_the_library():
    stream = lzw_encode(DATA["runs"])
    for other in (b"", stream[:1], stream[:-20], b"\x00\x01" + stream[2:]):
        assert decompressed(other, len(DATA["runs"])) is None


def test_a_damaged_stream_is_read_as_the_library_reads_it_or_not_at_all():
    data, chance, read = DATA["runs"][:20_000], np.random.default_rng(1), 0
    for _ in range(300):
        stream = bytearray(lzw_encode(data))
        stream[chance.integers(len(stream))] ^= 1 << chance.integers(8)
        if (found := decompressed(bytes(stream), len(data))) is not None:
            assert found.tobytes() == lzw_decode(stream, out=len(data))
            read += 1
    assert 0 < read < 300


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_differences_wrap_round(channels):
    samples = np.array([[200, 100, 255], [1, 2, 3]], np.uint8)[..., None].repeat(channels, axis=2)
    undo_differences(samples)
    assert (samples == np.array([[200, 44, 43], [1, 3, 6]])[..., None]).all()
