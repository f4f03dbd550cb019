"""Notes on a work that is scored all the same."""

import numpy as np
import pandas as pd

from avantgarde.measures.breakthrough import ISOLATED, TOO_EARLY, TOO_LATE

WIDE_DATE, REPEATED_ID = "wide date", "repeated id"
MONOCHROME, PARTIAL_TEXT = "monochrome", "partial text"
HAS_COPIES, THIN_REFERENCE = "has copies", "outside the reference's years"

FROM_CATALOGUE = (WIDE_DATE, REPEATED_ID)
FROM_CONTENTS = (MONOCHROME, PARTIAL_TEXT)
"""Known once the pictures or texts have been read."""
FROM_SCORES = (THIN_REFERENCE, TOO_EARLY, TOO_LATE, ISOLATED)

WIDE_YEARS = 50
"""A work whose range is wider than this is flagged, and kept out of the headline lists."""


def add_flag(works: pd.DataFrame, rows: pd.Series | pd.Index | np.ndarray, flag: str) -> None:
    works.loc[rows, "flags"] = (works.loc[rows, "flags"] + "; " + flag).str.removeprefix("; ")
