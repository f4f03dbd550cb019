"""Data as classic scripts, since a page opened from a file may load those but may not fetch."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from avantgarde._base.web.secrets import may_hold_one, without_secrets

PER_SHARD = {"pictures": 16, "large": 16, "details": 256, "evidence": 2048}


def packed(values: ArrayLike) -> dict[str, str]:
    """An array that the page turns into a typed one. Whole numbers take as few bytes as they need."""
    array = np.asarray(values)
    if array.dtype.kind == "f":
        dtype = "f4"
    else:
        dtype = "i4" if array.min(initial=0) < 0 else f"u{min(4, np.min_scalar_type(array.max(initial=0)).itemsize)}"
    return {"dtype": dtype, "base64": base64.b64encode(array.astype(f"<{dtype}").tobytes()).decode()}


def coded(cells: pd.Series) -> dict[str, Any]:
    """A column of text as its distinct cells, in the order in which they are met, and a code for each work."""
    codes, distinct = pd.factorize(cells)
    return {"cells": distinct.tolist(), "codes": codes}


def write_shard(folder: Path, name: str, content: Any) -> None:
    """All text on the page passes here. It is written as ASCII, so that no host can mistake the encoding."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False, default=_plain)
    if may_hold_one(text):
        text = json.dumps(_cleaned(json.loads(text)), separators=(",", ":"))
    _write(folder, name, text.encode())


def _plain(value: np.ndarray | pd.DataFrame) -> Any:
    return json.loads(value.to_json(orient="records")) if isinstance(value, pd.DataFrame) else packed(value)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _cleaned(entry) for name, entry in value.items()}
    if isinstance(value, list):
        return list(map(_cleaned, value))
    return without_secrets(value) if isinstance(value, str) else value


def write_picture_shard(folder: Path, name: str, jpegs: list[bytes]) -> None:
    """JPEGs as they are: sheets would need each decoded and encoded again at every rescoring."""
    _write(folder, name, b'["' + b'","'.join(map(base64.b64encode, jpegs)) + b'"]')


def read_shard(folder: Path, name: str) -> Any:
    """Its content, with arrays still packed; None if it is missing or damaged."""
    try:
        return json.loads((folder / f"{name}.js").read_bytes().partition(b",")[2].removesuffix(b");\n"))
    except (OSError, ValueError):
        return None


def _write(folder: Path, name: str, content: bytes) -> None:
    (folder / f"{name}.js").write_bytes(b'AG.receive("' + name.encode() + b'",' + content + b");\n")
