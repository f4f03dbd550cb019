"""Notes on a work that is scored all the same."""

import numpy as np
import pandas as pd

WIDE_DATE = "wide date"
WIDE_YEARS = 50
"""A work whose range is wider than this is flagged, and kept out of the headline lists."""


def add_flag(works: pd.DataFrame, rows: pd.Series | pd.Index | np.ndarray, flag: str) -> None:
    works.loc[rows, "flags"] = (works.loc[rows, "flags"] + "; " + flag).str.removeprefix("; ")
