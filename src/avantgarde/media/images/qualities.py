"""Names a picture's qualities, such as "hazy atmosphere", from the pass that gives its vector.

The head is a linear imitation of SigLIP. scripts/fit_qualities.py fits it, and says what its arrays are.
"""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from avantgarde.media.terms import JUST_HAS, Terms

HEAD_FILE = Path(__file__).with_name("qualities.npz")
MOST_QUALITIES = 150


@cache
def head_version() -> str:
    return hashlib.sha256(HEAD_FILE.read_bytes()).hexdigest()[:8]


@cache
def _head() -> dict[str, np.ndarray]:
    with np.load(HEAD_FILE) as file:
        head = dict(file)
    return head | {"narrow": np.ascontiguousarray(head["narrow"].T / head["deviation"])}


def quality_strengths(summary: np.ndarray) -> np.ndarray:
    """MOST_QUALITIES bytes. A picture has a quality from JUST_HAS, one standard deviation among paintings."""
    head = _head()
    excess = head["narrow"] @ (summary - head["mean"]) @ head["widen"] - head["least"]
    own, unmet = excess[head["said"]], np.where(head["needs"], excess, 0).min(axis=1)
    strengths = np.zeros(MOST_QUALITIES, np.uint8)
    strengths[: len(own)] = (JUST_HAS * (1 + np.where(unmet < 0, np.minimum(own, 0) + unmet, own))).clip(0, 255)
    return strengths


def quality_terms(strengths: np.ndarray) -> Terms:
    """From a row of `quality_strengths` for each work."""
    works, numbers = np.nonzero(strengths)
    cells = pd.DataFrame({"work": works, "term": numbers, "strength": strengths[works, numbers]})
    return Terms.from_cells(pd.DataFrame({"name": _head()["names"], "kind": _head()["kinds"]}), cells, len(strengths))
