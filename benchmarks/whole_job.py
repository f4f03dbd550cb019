"""The paper's whole job: `score` from image files to the explorer, with an empty cache and then with a full one.

The files are distinct crops and turns of the real paintings. They are small, which makes decoding cheap and the share
of the rest as large as it gets. The model is already downloaded and Numba's kernels compiled.

Time on the main thread is taken from the clock. While the threads look at pictures, each part gets its processor
time over the number of cores, and what the cores then stand idle is `waiting`, so the machine must be quiet. That, and
whatever is not named, such as starting Python, counts towards the rest.
"""

import json
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from common import PAPER_WORKS, arguments, command, repeated_paintings, use_cache, whole_process
from PIL import Image

from avantgarde._base.threads import thread_count, threaded_each

MAIN_PARTS = ("decoding", "the encoder", "storing pictures")
PARTS = {
    "media.images.recipes.load_picture": "decoding",
    "media.images.dinov2.Encoder.__call__": "the encoder",
    "media.images.recipes._thumbnail": "storing pictures",
    "media.images.recipes.large_jpeg": "storing pictures",
    "store.contents.save_thumbnails": "storing pictures",
    "explorer.publish.write_large": "storing pictures",
    "explorer.site.write_picture_shard": "storing pictures",
    "explorer.publish.leading_maps": "heat maps",
    "media.images.dinov2.trimmed": "trimming borders",
    "media.images.dinov2.quality_strengths": "qualities",
    "media.images.recipes._traits_record": "fingerprints",
    "media.images.medium.find_files": "finding files",
    "media.cache.entries.Cache.digests": "hashing files",
    "media.cache.entries.Cache.put_all": "writing the cache",
    "media.images.medium.same_picture_labels": "finding copies",
    "media.images.medium.Images.gather": "other gathering",
    "pipeline._score_aspects": "scoring",
    "pipeline._write_reports": "tables, timeline and explorer",
}


class Stopwatch:
    """Seconds by part, each less the parts within it."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self._processor: list[tuple[str, float]] | None = None
        self._thread = threading.local()

    def timed(self, part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*given: Any, **named: Any) -> Any:
            with self._part(part):
                return function(*given, **named)

        return run

    def shared(self, stage: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
        def run(*given: Any) -> Iterator[Any]:
            self._processor, start, used = [], time.perf_counter(), time.process_time()
            yield from stage(*given)
            spent, self._processor = self._processor, None
            taken = time.perf_counter() - start
            busy = (time.process_time() - used) / thread_count()
            for part, seconds in spent:
                self.seconds[part] += seconds / thread_count()
            self.seconds["waiting"] += taken - busy
            self._thread.within += taken

        return run

    @contextmanager
    def _part(self, part: str) -> Iterator[None]:
        shared, thread = self._processor, self._thread
        clock = time.perf_counter if shared is None else time.thread_time
        name = "within" if shared is None else "processor_within"
        outer, start = getattr(thread, name, 0), clock()
        setattr(thread, name, 0)
        try:
            yield
        finally:
            taken = clock() - start
            if shared is not None:
                shared.append((part, taken - getattr(thread, name)))
            elif threading.current_thread() is threading.main_thread():
                self.seconds[part] += taken - getattr(thread, name)
            setattr(thread, name, outer + taken)


def watched_command(report: Path, words: list[str]) -> None:
    """Runs in a process of its own."""
    stopwatch = Stopwatch()
    wrappers = {place: partial(stopwatch.timed, part) for place, part in PARTS.items()}
    for place, wrapper in (wrappers | {"media.workspace.Workspace.fill_cache": stopwatch.shared}).items():
        owner, _, name = f"avantgarde.{place}".rpartition(".")
        setattr(resolve_name(owner), name, wrapper(getattr(resolve_name(owner), name)))
    sys.argv[1:] = words
    try:
        resolve_name("avantgarde.cli.main:launch")()
    finally:
        report.write_text(json.dumps(stopwatch.seconds))


def write_collection(data: Path, works: int, side: int, folder: Path) -> Path:
    table = repeated_paintings(data, works)
    originals, names = table.image.tolist(), [f"images/{row}.jpg" for row in range(works)]
    turns, real = [None, *Image.Transpose], table.image.nunique()
    (folder / "images").mkdir(parents=True)

    def write(row: int) -> None:
        chance, image = np.random.default_rng(row), Image.open(originals[row]).convert("RGB")
        # The first use of a painting keeps its frame or mount.
        left, top, right, bottom = chance.uniform(0, 0.2, 4) * (row >= real) * np.tile(image.size, 2)
        size = [side, round(side * chance.uniform(0.7, 1))]
        image = image.resize(
            chance.permutation(size).tolist(), box=(left, top, image.width - right, image.height - bottom)
        )
        turn = turns[row // real % len(turns)]
        (image if turn is None else image.transpose(turn)).save(folder / names[row], quality=88)

    threaded_each(write, range(works))
    table.assign(image=names).to_csv(folder / "works.csv", index=False)
    return folder / "works.csv"


def main() -> None:
    options = arguments(__doc__, works=PAPER_WORKS, side=640)
    with TemporaryDirectory() as name:
        folder = Path(name)
        use_cache(folder / "practice/cache")
        command("score", write_collection(options.data, 300, options.side, folder / "practice"), "-o", folder / "tried")
        score = "score", write_collection(options.data, options.works, options.side, folder), "-o", folder / "run"
        use_cache(folder / "cache")
        cold, peak = whole_process(__file__, "--watch", folder / "parts.json", *score)
        rows = json.loads((folder / "run/run.json").read_text())["rows"]
        print(f"{rows['scored']:,} of {rows['input']:,} files scored. Cold: {cold:.1f} s, {peak:.2f} GB")
        parts = Counter(json.loads((folder / "parts.json").read_text()))
        parts["not named"] = cold - parts.total()
        lines = [(part, parts.pop(part)) for part in MAIN_PARTS]
        lines += [("the rest", parts.total()), *((f"  {part}", seconds) for part, seconds in parts.most_common())]
        for part, seconds in lines:
            print(f"{part:36}{seconds:8.1f} s{seconds / cold:8.1%}")
        print("Warm: {:.1f} s, {:.2f} GB".format(*command(*score)))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--watch"]:
        watched_command(Path(sys.argv[2]), sys.argv[3:])
    else:
        main()
