"""Every command, as a whole process and as a Python call, on each medium, and every setting, at several sizes."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd
from common import PAPER_WORKS, arguments, command, synthetic, synthetic_source, timed, use_cache
from whole_job import write_collection

import avantgarde
from avantgarde.analyses.place.newcomers import RERUN_BELOW, place

NEW_WORKS = 100


class Source(NamedTuple):
    """A catalogue with the columns `style` and `price`, and works to place in it."""

    catalogue: Path
    one: Path
    many: Path
    options: dict[str, object]
    year: int = 1880
    style: str = "Impressionism"


def vector_source(data: Path, works: int, folder: Path) -> Source:
    synthetic_source(data, works, folder)
    new = synthetic(data, NEW_WORKS, seed=1)[0]
    np.save(folder / "many.npy", new)
    np.save(folder / "one.npy", new[0])
    return Source(folder / "works.csv", folder / "one.npy", folder / "many.npy", {"vectors": folder / "vectors.npy"})


def picture_source(data: Path, works: int, folder: Path) -> Source:
    catalogue = write_collection(data, works, 640, folder)
    pd.read_csv(catalogue).assign(price=np.arange(works) % 997).to_csv(catalogue, index=False)
    write_collection(data, NEW_WORKS, 500, folder / "new")
    return Source(catalogue, folder / "new/images/0.jpg", folder / "new/images", {})


def text_source(data: Path, works: int, folder: Path) -> Source:
    """Real abstracts. Where there are too few, each further one joins the halves of two that are near in date."""
    real = pd.read_csv(data / "archaeology/papers.csv").dropna().sort_values("year", ignore_index=True)
    count = works + NEW_WORKS
    rows, turn = np.resize(np.random.default_rng(0).permutation(len(real)), count), np.arange(count) // len(real)
    pairs = zip(real.abstract[rows], real.abstract[(rows + turn) % len(real)], strict=True)
    texts = [first[: len(first) // 2] + second[len(second) // 2 :] for first, second in pairs]
    table = real.iloc[rows].assign(id=[f"w{row}" for row in range(count)], abstract=texts)
    table = table.assign(style=np.where(table.year > 2015, "Late", "Early"), price=table.cited)
    table[:works].to_csv(folder / "works.csv", index=False)
    (folder / "new").mkdir()
    for number, text in enumerate(texts[works:]):
        (folder / f"new/{number}.txt").write_text(text, "utf-8")
    return Source(folder / "works.csv", folder / "new/0.txt", folder / "new", {"text_column": "abstract"}, 2005, "Late")


SOURCES = {"vectors": vector_source, "pictures": picture_source, "text": text_source}


def commands(source: Source, folder: Path, repeats: int) -> pd.DataFrame:
    (catalogue, one, many, options, year, style), path, out = source, folder / "run", folder / "out"
    scoring = [
        "score",
        catalogue,
        *(f"--{name.replace('_', '-')}={value}" for name, value in options.items()),
        "-o",
        path,
    ]

    def run() -> avantgarde.Run:
        return avantgarde.Run(path)

    jobs: dict[str, tuple[list[object], Callable[[], object]]] = {
        "inspect": (["inspect", catalogue], lambda: avantgarde.inspect(catalogue)),
        "score": (scoring, lambda: avantgarde.score_collection(catalogue, path, **options)),
        "explain": (["explain", path, "w7"], lambda: run().explain("w7").picture()),
        "place, 1": (["place", path, one, "--year", year], lambda: run().place(one, year)),
        "place, 100": (["place", path, many, "--year", year], lambda: run().place(many, year)),
        "artists": (["artists", path], lambda: run().artists()),
        "check-dates": (["check-dates", path], lambda: run().check_dates()),
        "time-machine, 1 style": (["time-machine", path, "--group", style], lambda: run().time_machine(group=style)),
        "stability": (["stability", path], lambda: run().stability()),
        "periods": (["periods", path], lambda: run().periods()),
        "validate": (["validate", path, "--outcome", "price"], lambda: run().validate("price")),
        "methods": (["methods", path], lambda: run().methods()),
        "timeline": (["timeline", path, "-o", f"{out}.png"], lambda: run().timeline(f"{out}.png")),
    } | {
        f"export {suffix}": (["export", path, f"{out}{suffix}"], lambda suffix=suffix: run().export(f"{out}{suffix}"))
        for suffix in (".parquet", ".xlsx", ".graphml", ".zip")
    }
    seconds = {} if "vectors" in options else {"score, nothing cached": (command(*scoring)[0], np.nan)}
    for name, (words, call) in jobs.items():
        seconds[name] = min(command(*words)[0] for _ in range(repeats)), timed(call, repeats)[0]
    with TemporaryDirectory() as empty:
        os.environ["NUMBA_CACHE_DIR"] = empty
        seconds["score, compiling"] = command(*scoring)[0], np.nan
        del os.environ["NUMBA_CACHE_DIR"]
    return pd.DataFrame(seconds, index=["command", "Python"]).T


def placing(data: Path) -> pd.Series:
    """Seconds to place 100 works, on both sides of the size below which each is a rerun."""
    vectors, years = synthetic(data, 2000, 64)

    def seconds(works: int) -> float:
        scores = avantgarde.score(vectors[:works], years[:works])
        return timed(lambda: place(scores, vectors[-NEW_WORKS:], years[-NEW_WORKS:]), 3)[0]

    return pd.Series({works: seconds(works) for works in (300, 800, RERUN_BELOW - 1, RERUN_BELOW, 1499, 1500)})


def settings(data: Path, works: int) -> pd.Series:
    """Seconds for the default, and the multiple of that for each other setting."""
    vectors, years = synthetic(data, works)
    fine = years + np.random.default_rng(0).random(works)
    cases = {
        "default, seconds": {},
        "local balance": {"balance": "local"},
        "window 500": {"window": 500},
        "window of half": {"window": works // 2},
        "time_sigma 50": {"time_sigma": 50},
        "beta 0.8": {"beta": 0.8},
        "alpha 0.85": {"alpha": 0.85},
        "alpha 1": {"alpha": 1},
        "same artist excluded": {"artists": np.arange(works) // 40, "exclude_same_artist": True},
        "fractional years": {"years": fine},
        "fractional years, local": {"years": fine, "balance": "local"},
    }
    seconds = pd.Series(
        {
            name: timed(
                lambda case=case: avantgarde.score(vectors, **{"years": years} | case), 5 if works < 10_000 else 1
            )[0]
            for name, case in cases.items()
        }
    )
    return pd.concat([seconds[:1], seconds[1:] / seconds.iloc[0]])


def main() -> None:
    options = arguments(__doc__, works=[300, 5000, PAPER_WORKS], parts=[*SOURCES, "placing", "settings"])
    print(f"--help: {min(command('--help')[0] for _ in range(5)):.2f} s")
    for medium in (part for part in options.parts if part in SOURCES):
        tables = {}
        for works in options.works:
            with TemporaryDirectory() as name:
                folder = Path(name)
                use_cache(folder / "cache")
                tables[works] = commands(SOURCES[medium](options.data, works, folder), folder, 1 + (works < 10_000))
        print(medium, pd.concat(tables, axis=1).round(2).to_string(), sep="\n", flush=True)
    if "placing" in options.parts:
        print(placing(options.data).round(2).to_string())
    if "settings" in options.parts:
        print(pd.DataFrame({works: settings(options.data, works) for works in options.works}).round(3).to_string())


if __name__ == "__main__":
    main()
