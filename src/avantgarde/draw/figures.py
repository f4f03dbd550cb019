"""What all figures share: the look, and text that stays text."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter, MaxNLocator
from PIL import Image

from avantgarde._base.words import year_label
from avantgarde.draw.colors import FAINT, INK

_WIDER_SCRIPTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic")


@cache
def _fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _WIDER_SCRIPTS if name in installed)]


@contextmanager
def house_style() -> Iterator[None]:
    style = {
        "font.family": _fonts(),
        "font.size": 9,
        # A title with two dollar signs is not a formula.
        "text.parse_math": False,
        "text.usetex": False,
        "text.color": INK,
        "axes.labelcolor": INK,
        "axes.edgecolor": FAINT,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "xtick.color": FAINT,
        "ytick.color": FAINT,
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "avantgarde",
    }
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


class Plot(Figure):
    """A figure that shows itself in a notebook, without pyplot."""

    def write(self, file: Path | BytesIO, kind: str, dpi: int = 200) -> None:
        quick: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if kind == "png" else {}
        with house_style():
            self.savefig(file, format=kind, dpi=dpi, facecolor="white", **quick)

    def pixels(self, dpi: int = 200) -> Image.Image:
        """For another thread to compress. Drawing cannot move there, since Matplotlib's settings are the process's."""
        self.set_dpi(dpi)
        self.write(raw := BytesIO(), "rgba", dpi)
        image = Image.frombytes("RGB", self.canvas.get_width_height(physical=True), raw.getbuffer(), "raw", "RGBX")
        image.info["dpi"] = dpi, dpi
        return image

    def _repr_png_(self) -> bytes:
        encoded = BytesIO()
        self.write(encoded, "png", 100)
        return encoded.getvalue()


def label_years(axes: Axes, most: int = 12) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(most, steps=[1, 2, 2.5, 5, 10], integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda year, _: year_label(year)))


def picture_of(thumbnail: bytes) -> np.ndarray:
    return np.asarray(Image.open(BytesIO(thumbnail)))
