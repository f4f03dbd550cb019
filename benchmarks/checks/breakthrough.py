"""Measures of being ahead, against early members of movements and against citations."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PIL import Image
from scipy.stats import mannwhitneyu, rankdata, spearmanr

import avantgarde
from avantgarde.network.percentile import period_percentile
from checks.collections import Collections, show, square_distances

MOVEMENTS = (
    "Baroque,Rococo,Impressionism,Pointillism,Fauvism,Cubism,Constructivism,Abstract Expressionism,Pop Art,Minimalism,"
    "Photorealism"
)


def pioneer_auc(works: pd.DataFrame, measure: np.ndarray, among: np.ndarray | bool = True) -> float:
    early = works.year <= works.groupby("style").year.transform(lambda years: years.quantile(0.15))
    pioneer = (works["style"].isin(MOVEMENTS.split(",")) & early).to_numpy()
    standing = pd.Series(measure).groupby(works.year // 10).rank(pct=True).to_numpy()
    first, rest = standing[pioneer & among], standing[~pioneer & among]
    return mannwhitneyu(first, rest).statistic / len(first) / len(rest)


def citation_spearman(papers: pd.DataFrame, measure: np.ndarray, among: np.ndarray | bool = True) -> float:
    chosen = papers.assign(measure=measure)[papers.year.between(1995, 2018) & papers.citing_papers.notna() & among]
    ranks = chosen.groupby("year")[["measure", "citing_papers"]].rank(pct=True)
    return spearmanr(ranks.measure, ranks.citing_papers)[0]


def measures(vectors: np.ndarray, years: np.ndarray, horizon: int) -> dict[str, np.ndarray]:
    scores, squares, gap = avantgarde.score(vectors, years), square_distances(vectors), years - years[:, None]

    def mean_likeness(among: np.ndarray) -> np.ndarray:
        return np.where(among, 1 - squares / 2, 0).sum(axis=1) / np.maximum(among.sum(axis=1), 1)

    def ten_nearest(among: np.ndarray) -> np.ndarray:
        return np.partition(np.where(among, squares, 4), 10, axis=1)[:, :10].mean(axis=1)

    return {
        "**`breakthrough`**": scores.breakthrough,
        "`creativity`": scores.creativity,
        "`originality`": scores.originality,
        "`influence`": scores.influence,
        "mean likeness forward minus backward": mean_likeness((gap > 0) & (gap <= horizon))
        - mean_likeness((gap < 0) & (gap >= -horizon)),
        "ten nearest later against ten nearest earlier": ten_nearest(gap < 0) - ten_nearest(gap > 0),
        "rank of lead^0.6 x rank of following^0.4": rank_product(squares, years),
    }


def rank_product(squares: np.ndarray, years: np.ndarray) -> np.ndarray:
    share, works, order = rankdata(years) / len(years), len(years), np.argsort(years, kind="stable")
    held = np.argpartition(squares, 100, axis=1)[:, :100]
    gaps = share[:, None] - share[held]
    weights = np.exp(-np.abs(gaps) / 0.12)
    later, everyone = (np.bincount(held.ravel(), each.ravel(), works) for each in (weights * (gaps > 0), weights))
    earlier = np.argsort(np.where(years < years[:, None], squares, np.inf), axis=1)[:, :100]
    gaps = share[:, None] - share[earlier]
    followed = np.bincount(
        earlier.ravel(), ((gaps > 0) * np.exp(-np.abs(gaps) / 0.1) / np.sqrt(np.arange(1, 101))).ravel(), works
    )
    lead, following = (
        period_percentile(part[order], years[order]) for part in ((later + 1) / (everyone + 2), followed)
    )
    return (lead**0.6 * following**0.4)[np.argsort(order)]


def report(collections: Collections) -> None:
    works, papers = collections.paintings, collections.papers
    art = measures(collections.painting_vectors, works.year.to_numpy(float), 20)
    text = measures(collections.paper_vectors, papers.year.to_numpy(float), 5)
    # The form of the formula was chosen on the other halves; see docs/validation.md.
    artists, years = pd.factorize(works.artist, sort=True)[0] % 2 == 1, (papers.year % 2 == 1).to_numpy()
    rows = [
        [
            name,
            *(f"{pioneer_auc(works, art[name], among):.3f}" for among in (artists, True)),
            *(f"{citation_spearman(papers, text[name], among):.3f}" for among in (years, True)),
        ]
        for name in art
    ]
    show(["measure", "pioneers, second half", "all", "citations, odd years", "all"], rows)
    chance, rows = np.random.default_rng(1), []
    for name, shape in (
        ("colour noise", (224, 224, 3)),
        ("large colour noise", (800, 600, 3)),
        ("grey noise", (400, 400)),
    ):
        with TemporaryDirectory() as folder:
            Image.fromarray(chance.integers(0, 256, shape, np.uint8)).save(path := Path(folder) / "noise.png")
            vectors = np.vstack([collections.painting_vectors, avantgarde.embed_images([path])])
        scores = avantgarde.score(vectors, np.append(works.year, 1760))
        rows.append([name, f"{scores.period_percentile[-1]:.0f}", f"{scores.breakthrough[-1]:.0f}"])
    show(["dated 1760", "`period_percentile`", "`breakthrough`"], rows)
