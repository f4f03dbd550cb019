from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers.collections import drifting, vector_source
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import BboxImage
from PIL import Image

import avantgarde
from avantgarde.draw.figures import Plot


def overlaps(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [artist.get_window_extent(renderer) for artist in (*figure.texts, *figure.axes, *figure.findobj(BboxImage))]
    return sum(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("period", [None, (1790, 1900)])
def test_pictures_and_labels_do_not_overlap(demo_run, period):
    figure = demo_run.timeline(period=period)
    assert len(figure.findobj(BboxImage)) > 10
    assert overlaps(figure) == 0
    assert (figure.axes[0].get_xlim()[0] > 1780) == bool(period)


def test_awkward_titles_stay_text_in_every_format(command, tmp_path):
    catalogue, vectors = vector_source(tmp_path, *drifting(60), title=["$\\oops$ <b>\x07"] * 60, artist=["W" * 40] * 60)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=vectors)
    assert overlaps(run.timeline()) == 0
    for name in ("figure.svg", "figure.pdf"):
        command("timeline", run.path, "-o", tmp_path / name, "--period", "1750-1850")
    assert "$\\oops$ <b>" in "".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")
    assert "spans 17" in command("timeline", run.path, "-o", tmp_path / "none.png", "--period", "100..200", status=2)


@pytest.mark.parametrize("size", [(3, 2), (1.15, 2.857), (2.2999999999, 1.1)])
def test_a_figures_pixels_are_those_of_its_png(tmp_path, size):
    figure = Plot(size, layout="constrained")
    figure.subplots().plot([0, 1], [1, 0], color="red")
    pixels = figure.pixels()
    figure.write(tmp_path / "figure.png", "png")
    with Image.open(tmp_path / "figure.png") as saved:
        assert pixels.size == saved.size
        assert np.abs(np.asarray(pixels, int) - np.asarray(saved)[..., :3]).mean() < 1
