"""The two aspects that need no model: color ignores where things are, and composition ignores their hue."""

import numpy as np
from PIL import Image

_LEVELS = 7
COLOR_WIDTH = _LEVELS**3
_TONE_CELLS, _CONTOUR_CELLS, _DIRECTIONS = 12, 6, 4
COMPOSITION_WIDTH = _TONE_CELLS**2 + _DIRECTIONS * _CONTOUR_CELLS**2 + 1

_ENCODED = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_ENCODED <= 0.04045, _ENCODED / 12.92, ((_ENCODED + 0.055) / 1.055) ** 2.4)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]], np.float32)
_TO_RELATIVE_XYZ = _TO_XYZ / _TO_XYZ.sum(axis=1, keepdims=True)
_NODES = np.arange(_LEVELS, dtype=np.float32)[:, None]


def lab_samples(square: Image.Image) -> np.ndarray:
    """CIELAB as rows L, a and b, of the picture averaged over 4 x 4 pixels to take out the grain of the paint."""
    xyz = _TO_RELATIVE_XYZ @ _LINEAR[np.asarray(square.reduce(4)).reshape(-1, 3).T]
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * (29 / 6) ** 2 / 3 + 4 / 29)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def color_vector(lab: np.ndarray) -> np.ndarray:
    """The root of a soft 7 x 7 x 7 histogram, so that Euclidean distance is Hellinger distance between palettes."""
    # Paint is mostly muted, so the steps in a and b are fine near grey and widen out to 80.
    chroma = np.arcsinh(lab[1:] / 12) / np.float32(np.arcsinh(80 / 12))
    places = np.vstack([lab[:1] / 100, (chroma + 1) / 2]).clip(0, 1) * (_LEVELS - 1)
    light, red, yellow = np.maximum(1 - np.abs(places[:, None] - _NODES), 0)
    return _unit(np.sqrt((light[:, None] * red).reshape(_LEVELS**2, -1) @ yellow.T).ravel())


def is_monochrome(lab: np.ndarray) -> bool:
    """Whether tone alone predicts the colour, as in a grey or sepia photograph, and that colour is faint."""
    light = lab[0] / 100
    tones = np.stack([light * light, light, np.ones_like(light)]).T
    chroma = lab[1:].T
    unexplained = chroma - tones @ np.linalg.lstsq(tones.T @ tones, tones.T @ chroma, rcond=None)[0]
    return bool(np.sqrt(np.mean(unexplained**2)) < 0.7 and np.hypot(*lab[1:]).mean() < 25)


def composition_vector(square: Image.Image) -> np.ndarray:
    """Where the light and dark masses lie, and where and which way their outlines run, whatever the contrast."""
    side = 2 * _TONE_CELLS
    tone = np.asarray(square.convert("L").resize((side, side), Image.Resampling.BILINEAR), np.float32) / 255
    down, across = np.gradient(tone)
    slopes = np.abs([across, down, (across + down) / 2**0.5, (across - down) / 2**0.5])
    masses, contours = (_cell_means(tone, _TONE_CELLS).ravel(), _cell_means(slopes, _CONTOUR_CELLS).ravel())
    # The constant gives a blank picture a direction, and keeps faint noise from being blown up into a layout.
    return _unit(np.concatenate([masses - masses.mean(), 2 * (contours - contours.mean()), [0.1]]))


def _cell_means(field: np.ndarray, cells: int) -> np.ndarray:
    size = field.shape[-1] // cells
    return np.asarray(field.reshape(-1, cells, size, cells, size).mean(axis=(2, 4)))


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / np.linalg.norm(vector))
