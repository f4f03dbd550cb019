"""Checks a collection and puts it in the order and the units that the search works in."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.memory import empty_table
from avantgarde._base.threads import blocks, threaded_each, threaded_map
from avantgarde.network.groups import NO_GROUP, Teams

_BLOCK_NUMBERS = 1 << 17
_CENTRE_SAMPLE = 1024


class Points(NamedTuple):
    """Works as the search sees them. Two works are never neighbours if their groups, other than NO_GROUP, are one or
    have a member in common."""

    vectors: np.ndarray
    square_norms: np.ndarray
    years: np.ndarray
    groups: np.ndarray
    member_starts: np.ndarray = np.zeros(1, np.int32)
    members: np.ndarray = np.zeros(0, np.int32)
    """Group g has members[member_starts[g] : member_starts[g + 1]]. A group past the end of that table has none."""

    def take(self, rows: slice | np.ndarray) -> "Points":
        if isinstance(rows, slice):
            vectors = self.vectors[rows]
        else:
            rows = np.arange(len(self.years))[rows]
            vectors = empty_table((len(rows), self.vectors.shape[1]), self.vectors.dtype)
            # The rows were just checked, and any mode but "raise" spares a buffer.
            self.vectors.take(rows, axis=0, out=vectors, mode="wrap")
        return Points(vectors, self.square_norms[rows], self.years[rows], self.groups[rows], *self[4:])

    def each_apart(self) -> "Points":
        """Every work that is in no group gets one of its own, so that no work is its own neighbour."""
        own = max(len(self.member_starts), self.groups.max() + 1) + np.arange(len(self.groups), dtype=np.int32)
        return self._replace(groups=np.where(self.groups == NO_GROUP, own, self.groups).astype(np.int32))


@dataclass(frozen=True)
class Frame:
    """The shift and scale after which float32 products neither overflow nor drown the differences between works."""

    centre: np.ndarray
    scale: float

    def points(self, vectors: np.ndarray, years: np.ndarray, rows: np.ndarray) -> Points:
        """The given rows in this frame and in no group, without a float64 copy of them all."""
        framed = empty_table((len(rows), vectors.shape[1]), np.float32)
        square_norms = np.empty(len(rows), np.float32)

        def convert(block: slice) -> None:
            framed[block] = (vectors[rows[block]] - self.centre) / self.scale
            square_norms[block] = np.einsum("ij,ij->i", framed[block], framed[block])

        threaded_each(convert, _row_blocks(framed))
        return Points(framed, square_norms, years[rows], np.full(len(rows), NO_GROUP, np.int32))


@dataclass(frozen=True)
class Corpus:
    """A collection by date, then by vector, so that nothing after this can depend on the order of the input rows."""

    points: Points
    frame: Frame
    order: np.ndarray
    """The input row at each position."""
    teams: np.ndarray
    """Each work's set of makers, as a group of `points`. Their own groups are these only if the user asked for that."""
    within: np.ndarray
    """The group, such as a genre, within which each work is ranked; NO_GROUP ranks it among all."""

    def take(self, positions: np.ndarray, years: np.ndarray) -> "Corpus":
        """Some works under new, sorted years. Its `order` leads back to their positions here."""
        points = self.points.take(positions)._replace(years=years)
        return Corpus(points, self.frame, positions, self.teams[positions], self.within[positions])

    def by_makers(self) -> "Corpus":
        """The same, but works that share a maker are never neighbours."""
        return replace(self, points=self.points._replace(groups=self.teams))

    def distances(self, position: int, others: np.ndarray) -> np.ndarray:
        """In the units of the vectors as given."""
        vectors = self.points.vectors
        return np.asarray(np.linalg.norm(vectors[others] - vectors[position], axis=1) * self.frame.scale, float)

    def in_input_order(self, values: np.ndarray) -> np.ndarray:
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    def position_of(self, row: int) -> int:
        return int(np.flatnonzero(self.order == row)[0])

    def shared_by_twins(self, *columns: np.ndarray) -> list[np.ndarray]:
        """Works that agree in year, group and vector share what they earn, since only the order of the rows could
        decide which of them takes a k-th place."""
        vectors, square_norms, years, groups = self.points[:4]
        twin = (np.diff(years) == 0) & (np.diff(square_norms) == 0) & (np.diff(groups) == 0)
        suspects = np.flatnonzero(twin)
        twin[suspects] = (vectors[suspects] == vectors[suspects + 1]).all(axis=1)
        labels = np.concatenate([[0], np.cumsum(~twin)])
        return [(np.bincount(labels, values) / np.bincount(labels))[labels] for values in columns]


def build_corpus(
    vectors: ArrayLike, years: ArrayLike, teams: Teams | None = None, within: np.ndarray | None = None
) -> Corpus:
    """Check, order and frame a collection. Any two of its works may be neighbours, until `by_makers` is called."""
    vectors, years = checked_arrays(vectors, years)
    check_years(years)
    no_groups = np.full(len(years), NO_GROUP, np.int32)
    teams, within = teams or Teams(no_groups), no_groups if within is None else within
    order = _canonical_order(vectors, years, teams.numbers)
    frame = _fit_frame(vectors, order)
    points = frame.points(vectors, years, order)._replace(member_starts=teams.member_starts, members=teams.members)
    return Corpus(points, frame, order, teams.numbers[order], within[order])


def check_years(years: np.ndarray) -> None:
    if len(years) < 3:
        raise AvantgardeError(f"At least 3 dated works are needed to compare them, and there are {len(years)}.")
    if years.min() == years.max():
        raise AvantgardeError(
            f"All {len(years):,} works are dated {years[0]:g}, so none precedes another. "
            "Add works of other years, or give finer dates."
        )


def checked_arrays(vectors: ArrayLike, years: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """A finite matrix and a finite float64 year for each of its rows."""
    vectors, years = _numbers(vectors, "vectors"), _numbers(years, "years").astype(np.float64)
    if vectors.ndim != 2 or vectors.shape[1] == 0:
        raise AvantgardeError(f"vectors has shape {vectors.shape}: give one row of numbers for each work.")
    if years.shape != (len(vectors),):
        raise AvantgardeError(f"years has shape {years.shape} for {len(vectors):,} vectors: give one year for each.")
    for name, finite in (("years", np.isfinite(years)), ("vectors", finite_rows(vectors))):
        if not finite.all():
            raise AvantgardeError(
                f"{name} has NaN or infinity in {np.count_nonzero(~finite):,} of its rows, "
                f"first in row {np.argmin(finite)} (counting from 0). Mend or drop those works."
            )
    return vectors, years


def finite_rows(vectors: np.ndarray) -> np.ndarray:
    """Which rows hold neither NaN nor infinity."""
    finite = np.empty(len(vectors), bool)
    for block in _row_blocks(vectors):
        finite[block] = np.isfinite(vectors[block]).all(axis=1)
    return finite


def _numbers(values: ArrayLike, name: str) -> np.ndarray:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        return array if array.dtype.kind in "fiu" else array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise AvantgardeError(f"{name} must be a dense array of real numbers ({error}).") from error


def _row_blocks(vectors: np.ndarray) -> list[slice]:
    return blocks(len(vectors), max(1, _BLOCK_NUMBERS // max(1, vectors.shape[1])))


def _canonical_order(vectors: np.ndarray, years: np.ndarray, groups: np.ndarray) -> np.ndarray:
    order = np.lexsort((vectors[:, 0], years))
    # Sorting on every column is slow, and needed only where the first leaves a tie.
    level = (np.diff(years[order]) == 0) & (vectors[order[1:], 0] == vectors[order[:-1], 0])
    tied = np.flatnonzero(np.append(level, False) | np.append(False, level))
    rows = order[tied]
    order[tied] = rows[np.lexsort((groups[rows], *vectors[rows].T[::-1], years[rows]))]
    return order


def _fit_frame(vectors: np.ndarray, order: np.ndarray) -> Frame:
    # A median, because one wild row would drag a mean away from all the others.
    sample = order[:: max(1, len(order) // _CENTRE_SAMPLE)]
    # Sorting is several times as quick as NumPy's median.
    columns = np.sort(vectors[sample].T.copy(), axis=1)
    centre = columns[:, [(len(sample) - 1) // 2, len(sample) // 2]].mean(axis=1, dtype=np.float64)

    def reach(block: slice) -> float:
        return float(max((vectors[block].max(axis=0) - centre).max(), (centre - vectors[block].min(axis=0)).max()))

    scale = float(max(threaded_map(reach, _row_blocks(vectors))))
    if scale == 0:
        raise AvantgardeError(
            f"All {len(order):,} works have identical vectors, so none can be told from another. "
            "Check that the rows point to different pictures or vectors."
        )
    return Frame(centre, scale)
