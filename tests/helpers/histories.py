"""Generated histories in which the part that each work plays is known."""

from typing import NamedTuple

import numpy as np


class History(NamedTuple):
    vectors: np.ndarray
    years: np.ndarray
    schools: np.ndarray
    founders: list[int]
    imitator: int
    oddity: int


def history(seed, schools=8, size=60, width=32, spread=0.35, imitator_strays=0.3):
    """Schools in turn, each with a founder; an imitator of one who is copied thirty times; and an oddity."""
    chance = np.random.default_rng(seed)
    works, founders = [], []
    for school, founded in enumerate(np.linspace(1500, 1900, schools).round()):
        model = chance.normal(size=width)
        founders.append(len(works))
        works.append((model, founded, school))
        works += [
            (model + chance.normal(0, spread, width), founded + chance.integers(2, 100), school) for _ in range(size)
        ]
    model, founded, school = works[founders[schools // 2]]
    imitator, imitation = len(works), model + chance.normal(0, spread * imitator_strays, width)
    works.append((imitation, founded + 55, school))
    works += [
        (imitation + chance.normal(0, spread / 2, width), founded + 56 + chance.integers(50), school) for _ in range(30)
    ]
    works.append((chance.normal(0, 1.3, width), 1700, -1))
    return History(*map(np.array, zip(*works, strict=True)), founders[1:], imitator, len(works) - 1)
