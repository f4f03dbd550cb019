"""The names inside a run folder. Anything else found there is the user's, and is kept."""

import json
from pathlib import Path
from typing import Any

FORMAT, FORMAT_VERSION = "avantgarde-run", 1

RECORD = "run.json"
SCORES = "scores.csv"
SKIPPED = "skipped.csv"
TIMELINE = "timeline.png"
STORE = "store"

OURS = (RECORD, SCORES, SKIPPED, TIMELINE, STORE)


def read_record(folder: Path) -> dict[str, Any] | None:
    """The folder's run.json, or None if it is not a run."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return None
    return record if isinstance(record, dict) and record.get("format") == FORMAT else None
