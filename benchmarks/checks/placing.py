"""`place` against a full rerun, and how much of the top survives `stability`."""

import numpy as np
import pandas as pd

import avantgarde
from avantgarde.analyses.options import Resampling
from avantgarde.analyses.place.newcomers import RERUN_BELOW, place
from avantgarde.analyses.stability import rank_intervals
from checks.collections import Collections, show

CANDIDATES = 100


def report(collections: Collections) -> None:
    rows = []
    paintings = collections.painting_vectors, collections.paintings.year.to_numpy(float)
    papers = collections.paper_vectors, collections.papers.year.to_numpy(float)
    for name, (vectors, years), size in (
        ("paintings", paintings, RERUN_BELOW),
        ("paintings", paintings, 4900),
        ("papers", papers, 3648),
    ):
        shuffled = np.random.default_rng(0).permutation(len(years))
        new, kept = shuffled[:CANDIDATES], shuffled[CANDIDATES : CANDIDATES + size]
        scores = avantgarde.score(vectors[kept], years[kept])
        placed = place(scores, vectors[new], years[new])
        reruns = pd.concat(
            [avantgarde.score(vectors[[*kept, row]], years[[*kept, row]]).to_frame().tail(1) for row in new],
            ignore_index=True,
        )
        near = [
            f"{((placed[measure] - reruns[measure]).abs() <= 2).mean():.0%}"
            for measure in ("period_percentile", "breakthrough")
        ]
        survives = rank_intervals(scores, scores.measures, years[kept], years[kept], Resampling()).attrs["survives"]
        rows.append([f"{size:,} of `{name}`", *near, f"{survives:.0%}"])
    show(["collection", "percentile within 2", "breakthrough within 2", "top 100 that survive"], rows)
