"""Reading dates against the museums' own years, and `inspect` on a large catalogue against pandas."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from common import arguments, whole_process

import avantgarde
from avantgarde.catalog.flags import WIDE_YEARS


def first_four_digits(text: str) -> tuple[float, float]:
    return (int(found[0]),) * 2 if (found := re.search(r"\d{4}", text)) else (np.nan, np.nan)


def ours(text: str) -> tuple[float, float]:
    return (found.earliest, found.latest) if (found := avantgarde.parse_date(text)) else (np.nan, np.nan)


def judge_dates(dates: pd.DataFrame, parse: Callable[[str], tuple[float, float]]) -> pd.DataFrame:
    """Museums give one spelling several ranges, so there is more than one fair way to count."""
    first, last = np.array(list(map(parse, dates.text))).T
    middle = (first + last) / 2
    marks = pd.DataFrame(
        {
            "midpoint inside": (dates.earliest <= middle) & (middle <= dates.latest),
            "over 10 years out": (middle < dates.earliest - 10) | (middle > dates.latest + 10),
            "and not flagged wide": ((middle < dates.earliest - 10) | (middle > dates.latest + 10))
            & (last - first <= WIDE_YEARS),
            "ends within 5": ((dates.earliest - first).abs() <= 5) & ((dates.latest - last).abs() <= 5),
            "refused": np.isnan(middle),
        }
    )
    shares = {
        "spelling, commonest range": marks.loc[dates.groupby("text")["count"].idxmax()].mean(),
        "spelling, any of its ranges": marks.groupby(dates.text)
        .agg(dict.fromkeys(marks, "any") | {"over 10 years out": "all", "and not flagged wide": "all"})
        .mean(),
        "every spelling and range": marks.mean(),
    }
    return (100 * pd.DataFrame(shares).T).round(2)


def large_catalogue(data: Path, rows: int, path: Path) -> None:
    """The Met's columns, with dates as text in thousands of real spellings."""
    chance = np.random.default_rng(0)
    sample = pd.read_csv(data / "catalogues/met_MetObjects_54col.csv", dtype=str)
    sample = sample.drop(columns=["Object Begin Date", "Object End Date", "Tags AAT URL", "Tags Wikidata URL"])
    table = sample.iloc[chance.integers(0, len(sample), rows)].reset_index(drop=True)
    numbers = pd.Series(np.arange(rows)).astype(str)
    table["Object ID"], table["Title"] = numbers, table.Title + " " + numbers
    table["Artist Display Name"] += " " + numbers.str[-2:]
    table["Object Date"] = chance.choice(pd.read_csv(data / "dates.csv").text, rows)
    table.to_csv(path, index=False)


def main() -> None:
    options = arguments(__doc__, rows=[50_000, 500_000])
    dates = pd.read_csv(options.data / "dates.csv", keep_default_na=False)
    for parse in (ours, first_four_digits):
        print(f"{parse.__name__}, per cent\n{judge_dates(dates, parse).to_string()}\n")
    for rows in options.rows:
        with TemporaryDirectory() as folder:
            large_catalogue(options.data, rows, path := Path(folder) / "large.csv")
            rival = min(whole_process("-c", "import pandas, sys; pandas.read_csv(sys.argv[1])", path) for _ in range(2))
            seconds, peak = min(whole_process("-m", "avantgarde", "inspect", path) for _ in range(2))
            print(
                f"{rows:,} x 50: inspect {seconds:.1f} s, {peak:.2f} GB; pandas {rival[0]:.1f} s; "
                f"{seconds / rival[0]:.2f}x its time"
            )


if __name__ == "__main__":
    main()
