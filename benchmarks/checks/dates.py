"""Finding planted wrong dates."""

from collections import defaultdict

import numpy as np
import pandas as pd

import avantgarde
from checks.collections import Collections, show, square_distances

SEEDS, SHARE = range(5), 0.02
ERRORS = ("25-80 years", "80-300 years", "500 years", "swapped digits")


def planted(years: np.ndarray, error: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A move that would leave the collection's span goes the other way, since that would give it away."""
    chance, wrong = np.random.default_rng(seed), np.zeros(len(years), bool)
    if error == "swapped digits":
        moved = years // 100 * 100 + years % 10 * 10 + years // 10 % 10
    else:
        sizes = [int(size) for size in error.split()[0].split("-")]
        shift = chance.integers(sizes[0], sizes[-1] + 1, len(years)) * chance.choice([-1, 1], len(years))
        moved = years + np.where((years + shift < years.min()) | (years + shift > years.max()), -shift, shift)
    wrong[chance.choice(np.flatnonzero(np.abs(moved - years) >= 25), round(SHARE * len(years)), replace=False)] = True
    return np.where(wrong, moved, years), wrong


def average_precision(suspicion: np.ndarray, wrong: np.ndarray) -> float:
    ranked = wrong[np.argsort(-np.asarray(suspicion), kind="stable")]
    return (ranked.cumsum() / np.arange(1, len(ranked) + 1))[ranked].mean()


def report(collections: Collections) -> None:
    works, vectors = collections.paintings, collections.painting_vectors
    nearest = np.argpartition(square_distances(vectors), 20, axis=1)[:, :20]
    results = defaultdict(lambda: defaultdict(list))
    for error in ERRORS:
        for seed in SEEDS:
            years, wrong = planted(works.year.to_numpy(), error, seed)
            for name, suspicion in {
                "**`check_dates`, pictures alone**": avantgarde.check_dates(vectors, years).suspicion,
                "**`check_dates`, with artists**": avantgarde.check_dates(vectors, years, works.artist).suspicion,
                "high creativity for the period (the paper's way)": avantgarde.score(vectors, years).period_percentile,
                "rarity of the year among the 20 nearest": -np.exp(-np.abs(years[nearest] - years[:, None]) / 15).sum(
                    axis=1
                ),
                "distance from the artist's median year": (
                    years - pd.Series(years).groupby(works.artist).transform("median")
                ).abs(),
            }.items():
                results[name][error].append(average_precision(suspicion, wrong))
    show(
        ["method", *ERRORS],
        [[name, *(f"{np.mean(found[error]):.3f}" for error in ERRORS)] for name, found in results.items()],
    )
    rows = []
    for name, given in (
        ("`paintings`", (vectors, works.year, works.artist)),
        ("`papers`", (collections.paper_vectors, collections.papers.year)),
    ):
        suspicion = avantgarde.check_dates(*given).suspicion
        rows.append([name, f"{len(suspicion):,}", (suspicion >= 0.5).sum(), (suspicion >= 0.05).sum()])
    show(["as it stands", "works", "suspicion 0.5 or more", "0.05 or more"], rows)
