"""The paper's Table 1 beside ours, and what updating saves against scoring again."""

from common import timed

import avantgarde
from avantgarde._base.names import value_lists
from avantgarde.analyses.options import Moves
from avantgarde.analyses.time_machine.moves import move_groups, plan_moves
from checks.collections import Collections, show

PAPER_GAINS = {
    ("Neoclassicism", "back"): 5.78, ("Romanticism", "back"): 7.52, ("Impressionism", "back"): 14.66,
    ("Symbolism", "back"): 15.2, ("Cubism", "back"): 13.36,
    ("Renaissance", "wander"): 0.68, ("Baroque", "wander"): 2.85,
    ("Renaissance", "forward"): -8.13, ("Baroque", "forward"): -10.2,
}  # fmt: skip


def report(collections: Collections) -> None:
    works, vectors = collections.paintings, collections.painting_vectors
    labels, scores = value_lists(works["style"]), avantgarde.score(vectors, works.year)
    corpus = scores.corpus
    move_groups(scores, labels, Moves(group=["Baroque"], runs=1))
    seconds, table = timed(lambda: move_groups(scores, labels, Moves()))
    rows = [
        [
            row.group, row.move, row.works, f"{row.gain:+.1f} ± {row.gain_sd:.1f}",
            f"{PAPER_GAINS[row[1:3]]:+.1f}" if row[1:3] in PAPER_GAINS else "", f"{row.control_gain:+.1f}",
            f"{row.increased:.0f}", f"{row.percentile:.0f}", f"{row.control_percentile:.0f}",
        ]
        for row in table[table.works >= 30].itertuples()
    ]  # fmt: skip
    show(["style", "move", "works", "gain %", "paper's", "control's", "increased %", "percentile", "control's"], rows)

    moves = plan_moves(corpus, labels, Moves()).moves

    def rescore() -> None:
        for move in moves:
            years = works.year.to_numpy(float, copy=True)
            years[corpus.order[move.works]] = move.years
            avantgarde.score(vectors, years)

    again = timed(rescore)[0]
    print(
        f"{2 * len(moves)} moves, control included: {seconds:.1f} s; `score` for the {len(moves)} without it: "
        f"{again:.1f} s"
    )
