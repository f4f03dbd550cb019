"""What a run will take of memory and disk, worked out before any of it is done."""

from pathlib import Path

from avantgarde._base.resources import memory_bytes, require_disk, require_memory
from avantgarde.measures.breakthrough import CLOSEST
from avantgarde.measures.scoring import memory_needed
from avantgarde.media.choices import MOST_LARGE
from avantgarde.media.protocol import Demand
from avantgarde.network.settings import Settings

LONG_FROM = 2e12
"""Multiplications from which a search is kept on disk: 100,000 works of 384 numbers, some ten seconds' work."""
_TABLE_BYTES, _THUMBNAIL_BYTES, _LARGE_BYTES, _TABLES_IN_MEMORY = 1000, 20_000, 65_000, 1000


def is_long(works: int, width: int, settings: Settings) -> bool:
    return works**2 / 2 * width >= LONG_FROM or memory_needed(works, width, settings) > memory_bytes() / 2


def check_budget(demand: Demand, reference_works: int, settings: Settings, draft: Path, scratch: Path) -> None:
    works, width, aspects, pictured = demand
    works, pictured = works + reference_works, pictured and pictured + reference_works
    edges = works * min(settings.k_for(works), works)
    job = f"Scoring {works:,} works of {width:,} numbers with k = {settings.k_for(works):,}"
    # On disk, the edges can be paged out. Local balance still needs one number for each.
    require_memory(4 * edges + works * (5 * width + _TABLES_IN_MEMORY), job)
    stored = 8 * edges + (4 * width + 8 * CLOSEST) * works
    searches = 1 + bool(settings.time_sigma)
    scratch_bytes = aspects * (16 * edges * searches + 5 * width * works) if is_long(works, width, settings) else 0
    done = sum(path.stat().st_size for path in scratch.rglob("*") if path.is_file())
    pictures = pictured * _THUMBNAIL_BYTES + min(pictured, MOST_LARGE) * _LARGE_BYTES
    needed = aspects * stored + works * _TABLE_BYTES + pictures + max(0, scratch_bytes - done)
    require_disk(needed, draft, job)
