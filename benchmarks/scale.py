"""The whole command on large collections: time, memory, the products alone, resuming, and a local cluster."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from common import arguments, command, synthetic, synthetic_source, timed
from core import products_alone

import avantgarde
from avantgarde.store.layout import scratch_of

FLOOR_SAMPLE = 100_000


def floor_seconds(data: Path, works: int, width: int) -> float:
    """Measured on at most FLOOR_SAMPLE works, and scaled by the number of pairs."""
    vectors, years = synthetic(data, min(works, FLOOR_SAMPLE), width)
    return timed(lambda: products_alone(vectors, np.sort(years)))[0] * (works / len(years)) ** 2


def seconds_outside_the_search(source: list[object], run: Path) -> float:
    moments = []

    def note(stage: str, done: int, total: int) -> None:
        if stage == "Comparing works":
            moments.append(time.perf_counter())

    seconds, _ = timed(lambda: avantgarde.score_collection(source[0], run, vectors=source[2], progress=note))
    return seconds - (moments[-1] - moments[0])


def resumed(scoring: list[object], run: Path, after: float) -> None:
    expected = avantgarde.Run(run).scores().creativity.copy()
    with subprocess.Popen(
        [sys.executable, "-m", "avantgarde", *map(str, scoring)], stderr=subprocess.DEVNULL
    ) as doomed:
        time.sleep(after)
        doomed.kill()
    seconds, _ = command(*scoring)
    same = np.array_equal(avantgarde.Run(run).scores().creativity, expected)
    print(f"  killed after {after:.0f} s, finished in {seconds:.0f} s more; the same scores: {same}")


def clustered(scoring: list[object], run: Path) -> None:
    from distributed import LocalCluster

    expected = avantgarde.Run(run).scores().creativity.copy()
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, memory_limit=0, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        ThreadPoolExecutor(1) as pool,
    ):
        job = pool.submit(command, *scoring, "--scheduler", cluster.scheduler_address)
        while not (shards := len(list(scratch_of(run).rglob("[0-9].npz")))) and not job.done():
            time.sleep(0.05)
        psutil.Process(next(iter(cluster.workers.values())).pid).kill()
        seconds, _ = job.result()
    same = np.array_equal(avantgarde.Run(run).scores().creativity, expected)
    print(f"  on two Dask workers, one killed after {shards} shards: {seconds:.0f} s; the same scores: {same}")


def main() -> None:
    options = arguments(__doc__, works=[25_000, 250_000, 1_000_000], variations=250_000, width=64)
    for works in options.works:
        with TemporaryDirectory() as name:
            folder = Path(name)
            scoring = ["score", *synthetic_source(options.data, works, folder, options.width), "-o", folder / "run"]
            (seconds, peak), floor = command(*scoring), floor_seconds(options.data, works, options.width)
            size = sum(path.stat().st_size for path in (folder / "run").rglob("*")) / 1e9
            print(
                f"{works:,}: {seconds:.0f} s, {peak:.2f} GB of memory, {size:.2f} GB on disk; products alone "
                f"{floor:.0f} s",
                flush=True,
            )
            if works <= options.variations:
                print(f"  outside the search: {seconds_outside_the_search(scoring[1:], folder / 'run'):.1f} s")
            if works == options.variations:
                resumed(scoring, folder / "run", 0.6 * seconds)
                clustered(scoring, folder / "run")


if __name__ == "__main__":
    main()
