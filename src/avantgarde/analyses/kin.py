"""Works' closest predecessors and followers, by the links of the headline measure. Rows are those of `all_works`."""

from typing import NamedTuple

import numpy as np

from avantgarde.measures import HEADLINE
from avantgarde.measures.scores import Scores

NONE = -1
_CLOSE_LINKS = 30
_MOST_SORTED = 200_000
"""Numba takes 0.3 s to load, which a question about a few works need not wait for."""


class Kin(NamedTuple):
    """For each work that was asked about, the rows of others, closest first and then NONE."""

    predecessors: np.ndarray
    followers: np.ndarray


def closest_kin(scores: Scores, rows: np.ndarray, count: int, reach: int | None = _CLOSE_LINKS) -> Kin:
    """A follower has the work among its `reach` closest predecessors, or with None among all that are stored."""
    evidence, corpus = scores.measured[HEADLINE].evidence, scores.corpus
    links, amounts = evidence["position"][:, :reach], evidence["amount"][:, :reach]
    wanted, asked = np.unique(corpus.in_input_order(np.arange(len(links)))[rows], return_inverse=True)
    predecessors = np.full((len(wanted), count), NONE, np.int32)
    predecessors[:, : links.shape[1]] = links[wanted, :count]
    if len(wanted) * links.shape[1] <= _MOST_SORTED:
        followers = _sorted_followers(links, amounts, wanted, count)
    else:
        from avantgarde.analyses.largest import largest_givers

        # Whole tables, so that one compiled kernel serves every reach.
        whole = np.ascontiguousarray(evidence["position"]), np.ascontiguousarray(evidence["amount"], np.float32)
        followers = largest_givers(*whole, links.shape[1], count)[wanted]
    row_at = np.append(corpus.order, NONE).astype(np.int32)
    return Kin(row_at[predecessors[asked]], row_at[followers[asked]])


def _sorted_followers(links: np.ndarray, amounts: np.ndarray, wanted: np.ndarray, count: int) -> np.ndarray:
    # One more place than there are works, for the links that are NONE.
    places = np.full(len(links) + 1, NONE, np.int32)
    places[wanted] = np.arange(len(wanted))
    later, columns = np.nonzero((places[links] != NONE) & (amounts > 0))
    place = places[links[later, columns]]
    # Positive floats are in the same order as their bits, so that one sort does for both keys.
    order = np.argsort((place.astype(np.int64) << 32) - amounts[later, columns].astype("f4").view("i4"), kind="stable")
    place, later = place[order], later[order]
    rank = np.arange(len(place)) - place.searchsorted(np.arange(len(wanted), dtype=np.int32))[place]
    followers = np.full((len(wanted), count), NONE, np.int32)
    followers[place[rank < count], rank[rank < count]] = later[rank < count]
    return followers
