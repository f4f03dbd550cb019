"""Finds the mount, frame or backdrop around a work, and leaves the work's own margin alone.

A surround looks the same all the way round, and ends at a sharp, straight edge. The empty paper of a drawing and the
ground of a Rothko have no such edge. Malevich's and Albers's squares have one, but what it encloses is as plain as what
lies outside, whereas a frame encloses a picture.
"""

from functools import cache, cached_property
from itertools import product

import numpy as np
from PIL import Image

from avantgarde.media.images.decode import SIDE, Picture

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""
Depths = tuple[int, ...]
"""How far a surround reaches in from the left, top, right and bottom."""

_MOST_LAYERS = 5
_SMALLEST_WORK = 48
_DEEPEST_PLAIN, _DEEPEST_FRAME = 0.36, 0.18
_STRETCHES = 7
_RUN = 5
_RIPPLE = 8
_PROMINENCE = 2.5
_SHARE_ALONG_EDGE = 0.7
_SHARE_WITH_DETAIL = 0.45
_MOST_GROUND, _MOST_GROUND_IF_FLAT = 0.35, 0.015

# In levels of 255.
_GRAIN = 1.0
_DETAIL = 3
_FAINT_EDGE, _CLEAR_EDGE = 3, 12
_UNEVEN_WALL, _UNEVEN_FRAME = 8, 16
_UNLIKE_SIDES = 60
_NEAR_BLACK_OR_WHITE = 40


def trimmed(picture: Picture) -> Image.Image:
    """The work alone, squeezed to a square like `picture.square`."""
    left, top, right, bottom = box = work_box(picture.square)
    if box == (0, 0, SIDE, SIDE):
        return picture.square
    across, down = (side / SIDE for side in picture.whole.size)
    within = (
        left * across,
        top * down,
        min(right * across, picture.whole.width),
        min(bottom * down, picture.whole.height),
    )
    return picture.whole.resize((SIDE, SIDE), Image.Resampling.BICUBIC, within)


def work_box(picture: Image.Image) -> Box:
    """Where the work lies in an RGB picture of some 200 pixels a side: all of it, unless something surrounds it."""
    pixels, left, top = np.asarray(picture), 0, 0
    for _ in range(_MOST_LAYERS):
        turned = pixels.swapaxes(0, 1)
        sides = [_Side(lines) for lines in (turned, pixels, turned[::-1], pixels[::-1])]
        depths = _plain_surround(pixels, sides) or _frame(pixels, sides)
        if not depths or min((inner := _within(pixels, depths)).shape[:2]) < _SMALLEST_WORK:
            break
        pixels, left, top = inner, left + depths[0], top + depths[1]
    return left, top, left + pixels.shape[1], top + pixels.shape[0]


class _Side:
    """The lines of pixels that run along one side of a picture, from the outside in."""

    def __init__(self, lines: np.ndarray) -> None:
        self._lines, length = lines, lines.shape[1]
        # Only the middle is sure to run beside the work, whatever the neighbouring sides hold.
        self._middle = lines[: int(_DEEPEST_PLAIN * len(lines)) + 3, length * 3 // 10 : length * 7 // 10]
        self.outermost = self.stretches(2)
        self.color = self.outermost.sum(axis=0) / _STRETCHES

    def stretches(self, depth: int) -> np.ndarray:
        """The mean colours of a few equal stretches of the outer lines."""
        band = self._lines[: max(1, depth)]
        return np.asarray(_stretch_means(band.shape[1]) @ band.sum(axis=0, dtype=np.float32) / len(band))

    def is_even(self, depth: int) -> bool:
        """Light may fall off along a wall, so only the bends in its colour count."""
        colors = self.outermost if depth == 2 else self.stretches(depth)
        bends = np.abs(colors[2:] - 2 * colors[1:-1] + colors[:-2])
        return bool(bends.sum() < _UNEVEN_WALL * bends.size)

    @cached_property
    def is_blank(self) -> bool:
        return bool(np.abs(self._lines[0] - self.color).mean() < 2 * _GRAIN)

    @cached_property
    def _steps(self) -> np.ndarray:
        """At each depth, the change across two lines that most of their length reaches."""
        # Averaging along the lines takes out carving and brushwork, and leaves what is straight.
        runs = np.asarray(Image.fromarray(self._middle).reduce((_RUN, 1)), np.int16)
        change = np.abs(runs[2:] - runs[:-2])
        change = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])
        return np.sort(change, axis=1)[:, int((1 - _SHARE_ALONG_EDGE) * change.shape[1])]

    @cached_property
    def _peaks(self) -> list[tuple[int, int]]:
        """The depth just inside each straight edge, and its step."""
        steps = np.zeros(len(self._steps) + 4, self._steps.dtype)
        steps[2:-2] = self._steps
        around = np.maximum(np.maximum(steps[:-4], steps[1:-3] + 1), np.maximum(steps[3:-1], steps[4:]))
        (depths,) = (self._steps >= around).nonzero()
        return list(zip((depths + 2).tolist(), self._steps[depths].tolist(), strict=True))

    def edges(self, least: int = _CLEAR_EDGE) -> list[int]:
        return [depth for depth, step in self._peaks if step >= least]

    def frame_edges(self) -> list[int]:
        """Those near the outside that stand out from what lies within, as none does in an all-over pattern."""
        near = (depth for depth in self.edges() if depth <= _DEEPEST_FRAME * len(self._lines))
        return [depth for depth in near if self._steps[depth - 2] >= _PROMINENCE * np.median(self._steps[depth:])]

    def is_plain_to(self, depth: int, tolerance: int = 2 * _DETAIL) -> bool:
        band = self._middle[: max(1, depth - 3)].astype(np.float32)
        return bool(np.abs(band - band[0]).mean(axis=(1, 2)).max() < tolerance)

    def plain_depth(self) -> int:
        """That of a plain band which ends at an edge, or 0."""
        clear = next(iter(self.edges()), len(self._lines))
        # A dark painting in a black frame has only a faint edge. One just outside a clear edge is a JPEG's ripple.
        faint = next(iter(self.edges(_FAINT_EDGE)), clear) if self.is_blank else clear
        depth, tolerance = (faint, 2 * _DETAIL) if faint < clear - _RIPPLE else (clear, 2 * _CLEAR_EDGE)
        return (
            depth if depth < len(self._lines) and self.is_plain_to(depth, tolerance) and self.is_even(depth - 3) else 0
        )


@cache
def _stretch_means(length: int) -> np.ndarray:
    """The matrix that averages a line over each stretch."""
    each = length // _STRETCHES
    means = np.eye(_STRETCHES, dtype=np.float32).repeat(each, axis=1) / each
    return np.pad(means, ((0, 0), (0, length % _STRETCHES)))


def _plain_surround(pixels: np.ndarray, sides: list[_Side]) -> Depths | None:
    """A mount or a wall on all four sides, or the blank bars that pad a picture on two."""
    depths = [0] * 4
    for one, other in ((0, 2), (1, 3)):
        pair = sides[one], sides[other]
        if np.abs(pair[0].color - pair[1].color).max() < _UNLIKE_SIDES and all(side.is_even(2) for side in pair):
            depths[one], depths[other] = (side.plain_depth() for side in pair)
    if depths.count(0) == 1:
        # The fourth edge is lost where the work is as dark or as pale as its mount.
        lost = depths.index(0)
        if sides[lost].is_blank and sides[lost].is_plain_to(depths[lost - 2]):
            depths[lost] = depths[lost - 2]
    found = [side for side, depth in zip(sides, depths, strict=True) if depth]
    if len(found) < 2:
        return None
    colors = np.array([side.color for side in found])
    card = all(side.is_blank for side in found) and np.ptp(colors, axis=0).max() < _DETAIL
    card = card and min(colors.max(), 255 - colors.min()) < _NEAR_BLACK_OR_WHITE
    bars = card and len(found) == 2 and abs(depths[0] - depths[2]) + abs(depths[1] - depths[3]) <= 2
    if not (bars or (len(found) == 4 and np.ptp(colors, axis=0).max() < _UNLIKE_SIDES)):
        return None
    return tuple(depths) if _is_work(_within(pixels, tuple(depths)), colors[0], on_card=card and not bars) else None


def _frame(pixels: np.ndarray, sides: list[_Side]) -> Depths | None:
    """A moulding, which may be carved or banded, but is as wide on one side as on the opposite one."""
    if not _is_one_material([side.outermost for side in sides]):
        return None
    across, down = (
        [pair for pair in product(one.frame_edges(), other.frame_edges()) if abs(pair[0] - pair[1]) <= 1]
        for one, other in (sides[::2], sides[1::2])
    )
    candidates = [(left, top, right, bottom) for (left, right), (top, bottom) in product(across[-3:], down[-3:])]
    for depths in sorted(candidates, key=sum, reverse=True):
        bands = [side.stretches(depth - 2) for side, depth in zip(sides, depths, strict=True)]
        if max(depths) <= 2.5 * min(depths) and _is_one_material(bands):
            return depths if _is_work(_within(pixels, depths), sides[0].color, on_card=False) else None
    return None


def _is_one_material(stretches: list[np.ndarray]) -> bool:
    colors = np.vstack(stretches)
    return bool(np.abs(colors - colors.mean(axis=0)).max(axis=1).mean() < _UNEVEN_FRAME)


def _within(pixels: np.ndarray, depths: Depths) -> np.ndarray:
    left, top, right, bottom = depths
    return pixels[top : pixels.shape[0] - bottom, left : pixels.shape[1] - right]


def _is_work(pixels: np.ndarray, surround: np.ndarray, *, on_card: bool) -> bool:
    """Whether what an edge encloses is a work in itself, and not a shape or a few lines on their own ground."""
    apart = np.abs(pixels[2:-2:3, 2:-2:3] - surround).max(axis=2)
    # Coarse enough to lose grain and cracks, and without the rim, where the edge may be ragged.
    cells = np.asarray(Image.fromarray(pixels).resize((26, 26), Image.Resampling.BOX), np.float32)[1:-1, 1:-1]
    # In both directions, so that stripes and fields of colour have none.
    detail = min(float(np.mean(np.abs(np.diff(cells, axis=axis)).max(axis=2) > _DETAIL)) for axis in (0, 1))
    if detail > _SHARE_WITH_DETAIL:
        # Paper varies more than a black frame does.
        return bool(np.mean(apart < max(_DETAIL, 0.04 * surround.mean())) < _MOST_GROUND)
    several_colors = np.ptp(np.percentile(cells, [2, 98], axis=(0, 1)), axis=0).max() > 3 * _CLEAR_EDGE
    return bool(on_card and several_colors and np.mean(apart < _DETAIL) < _MOST_GROUND_IF_FLAT)
