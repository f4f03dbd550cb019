"""avantgarde.score against the same method written with NumPy + SciPy, and with Faiss + SciPy. Needs faiss-cpu."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from common import PAPER_WORKS, arguments, synthetic, timed, whole_process
from scipy import sparse
from threadpoolctl import threadpool_limits

import avantgarde

K, ALPHA = 500, 0.15
Edges = Iterator[tuple[int, np.ndarray, np.ndarray]]


def year_spans(years: np.ndarray) -> list[tuple[int, int]]:
    starts = np.unique(years, return_index=True)[1]
    return list(zip(starts[1:], [*starts[2:], len(years)], strict=True))


def numpy_search(vectors: np.ndarray, years: np.ndarray) -> Edges:
    """A year on each core, since argpartition alone would use one."""
    half_norms = np.einsum("ij,ij->i", vectors, vectors) / 2
    # With one more column, the product itself adds the norms.
    queries, corpus = np.column_stack([-vectors, np.ones_like(half_norms)]), np.column_stack([vectors, half_norms])

    def one_year(span: tuple[int, int]) -> tuple[int, np.ndarray, np.ndarray]:
        start, stop = span
        costs = queries[start:stop] @ corpus[:start].T
        nearest = np.argpartition(costs, min(K, start) - 1, axis=1)[:, :K].astype(np.int32)
        return start, nearest, 2 * (np.take_along_axis(costs, nearest, 1) + half_norms[start:stop, None])

    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(one_year, year_spans(years))


def faiss_search(vectors: np.ndarray, years: np.ndarray) -> Edges:
    import faiss

    index = faiss.IndexFlatL2(vectors.shape[1])
    for start, stop in year_spans(years):
        index.add(vectors[index.ntotal : start])
        squares, nearest = index.search(vectors[start:stop], int(min(K, start)))
        yield start, nearest.astype(np.int32), squares


def with_scipy(search: Edges, works: int) -> np.ndarray:
    """The rows arrive in order, so both matrices are built as they stand: float32, with one set of int32 indices."""
    found, counts = list(search), np.zeros(works + 1, np.int32)
    for at, near, _ in found:
        counts[at + 1 : at + 1 + len(near)] = near.shape[1]
    earlier, squares = (np.concatenate([part[column].ravel() for part in found]) for column in (1, 2))
    sigma_squared = np.median(squares)
    # The median weight is that of the median distance.
    balance = np.float32(np.exp(-0.5))
    surplus = np.exp(squares / (-2 * sigma_squared)) - balance
    surplus[np.abs(surplus) <= 1e-5 * balance] = 0
    back, forward = (
        sparse.csr_array((amounts, earlier, counts.cumsum(dtype=np.int32)), shape=(works, works))
        for amounts in (np.maximum(surplus, 0), np.maximum(-surplus, 0))
    )
    ones = np.ones(works, np.float32)
    owed, scores = back @ ones + ones @ forward, ones / works
    while True:
        rate = scores / np.where(owed > 0, owed, 1)
        paid = ALPHA * (rate @ back + forward @ rate)
        previous, scores = scores, paid + (1 - paid.sum()) / works
        if np.abs(scores - previous).sum() < 1e-6:
            return scores


def products_alone(vectors: np.ndarray, years: np.ndarray) -> None:
    """The float32 products of every work with its predecessors, and nothing else."""
    scratch = np.empty(2048 * 8192, np.float32)
    for start in range(0, len(years), 2048):
        rows, before = vectors[start : start + 2048], np.searchsorted(years, years[min(start + 1024, len(years) - 1)])
        for first in range(0, before, 8192):
            columns = vectors[first : min(first + 8192, before)]
            np.matmul(rows, columns.T, out=scratch[: len(rows) * len(columns)].reshape(len(rows), -1))


def main() -> None:
    options = arguments(__doc__, works=PAPER_WORKS, width=384, repeats=3)
    vectors, years = synthetic(options.data, options.works, options.width)
    avantgarde.score(vectors[:3000], years[:3000])
    ours, expected = timed(lambda: avantgarde.score(vectors, years, k=K).creativity, options.repeats)
    order = np.argsort(years, kind="stable")
    vectors, years = vectors[order], years[order]
    print(f"{options.works:,} x {options.width}, k = {K}\n  avantgarde      {ours:6.2f} s")
    print(f"  products alone  {timed(lambda: products_alone(vectors, years), options.repeats)[0]:6.2f} s")
    for name, search in (("NumPy + SciPy", numpy_search), ("Faiss + SciPy", faiss_search)):
        seconds, scores = timed(lambda search=search: with_scipy(search(vectors, years), len(years)), options.repeats)
        difference = np.percentile(np.abs(scores / expected[order] - 1), 99)
        print(f"  {name}   {seconds:6.2f} s  {seconds / ours:.2f}x; 99% of scores agree within {difference:.0e}")
    script = (
        f"import sys; sys.path.append({str(Path(__file__).parent)!r}); import avantgarde, common, pathlib;"
        f"avantgarde.score(*common.synthetic(pathlib.Path(sys.argv[1]), {options.works}, {options.width}), k={K})"
    )
    print(
        "  peak memory of a process that makes the vectors and scores them: "
        f"{whole_process('-c', script, options.data)[1]:.2f} GB"
    )


if __name__ == "__main__":
    main()
