"""What a medium is given, and what it gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.options import Reading
from avantgarde.media.options import Embedding
from avantgarde.media.terms import TermFinder
from avantgarde.media.workspace import Workspace

Recipe = Mapping[str, Any]
"""All that one aspect's vectors depend on, besides the works and what was fitted to them, as plain JSON.

Only `source`, a model's folder, may hold a path, and it is never published. Released runs have None for an aspect
without a model.
"""
Fitted = Mapping[str, np.ndarray]
"""One aspect's arrays that were fitted to a whole run, such as word weights. The run stores them."""


class Demand(NamedTuple):
    """What a run will ask of memory and disk, as far as that can be told before any work is opened."""

    works: int
    width: int
    aspects: int = 1
    thumbnails: int = 0


class Previews(NamedTuple):
    excerpts: pd.Series
    """The opening of each scored work's text, or ""."""
    thumbnail: Callable[[int], bytes] = lambda row: b""
    """A row's JPEG, or nothing. It can be called for as long as the workspace is open."""
    large: Callable[[Sequence[int]], Iterable[bytes]] = lambda rows: [b""] * len(rows)
    """Likewise these rows' larger JPEGs, of which up to MOST_LARGE are asked for."""


@dataclass(frozen=True, eq=False)
class Gathered:
    works: pd.DataFrame
    """Every input row, with the reasons and flags that came to light. Those with no reason are scored."""
    vectors: dict[str, np.ndarray]
    """For each aspect, a row for each scored work. The caller may take them out, to free them one by one."""
    recipes: Mapping[str, Recipe]
    previews: Previews
    properties: pd.DataFrame
    """Plain facts about each scored work that should not explain its rank, such as brightness or length."""
    inputs: tuple[Path, ...] = ()
    """The user's local files that were read."""
    fitted: Mapping[str, Fitted] = field(default_factory=dict)
    """For those aspects that have any."""
    terms: TermFinder | None = None
    """The scored works' qualities or phrases, where the medium can name any."""


class NewWorks(NamedTuple):
    """Row for row. One file may hold several works."""

    names: list[str]
    files: list[Path]
    vectors: np.ndarray


class Medium(Protocol):
    name: str
    suffixes: tuple[str, ...]
    """Of its files, in lower case, the most usual first."""
    properties: tuple[str, ...]
    """The columns of `Gathered.properties`."""
    fine_dates: bool
    """Whether months and days order its works within a year."""

    def claims(self, catalogue: Catalogue, options: Embedding) -> bool:
        """Whether this catalogue's rows are its works."""

    def takes(self, file: Path) -> bool:
        """Whether this could be a new work, by its name. An unusual suffix alone need not rule it out."""

    def matching(self, options: Embedding, aspects: Sequence[str]) -> Embedding:
        """The options, with another run's aspects wherever they leave the choice open."""

    def demand(self, catalogue: Catalogue, options: Embedding) -> Demand: ...

    def recipes(self, options: Embedding) -> dict[str, Recipe]:
        """For each aspect, what `gather` will record. Options that make no sense for this medium are refused."""

    def gather(
        self,
        catalogue: Catalogue,
        reading: Reading,
        options: Embedding,
        workspace: Workspace,
        fitted: Mapping[str, Fitted] | None = None,
    ) -> Gathered:
        """Give each dated work its vectors, or a reason; the catalogue's late filters are applied too.

        With another run's `fitted`, nothing is fitted anew.
        """

    def embed_new(
        self, files: Sequence[Path], aspect: str, recipe: Recipe | None, fitted: Fitted, workspace: Workspace
    ) -> NewWorks:
        """The vectors that these works would have had in a run. A recipe that cannot be followed is refused."""

    def describe(self, aspect: str, recipe: Recipe | None) -> str:
        """Its sentences in a methods paragraph."""

    def cache_keys(self) -> set[str]:
        """All that this version can use, with * for the revision of a user's model. The cache drops any other."""


def usable(works: pd.DataFrame) -> pd.Index:
    return works.index[works.reason == ""]


def check_recipe(aspect: str, stored: Recipe | None, current: Recipe, holder: str = "The run") -> None:
    """Vectors of two recipes may have one width, and would then be compared without a sign of trouble."""
    stored = stored or {}
    unlike = [name for name in {**current, **stored} if stored.get(name) != current.get(name)]
    if not unlike:
        return
    # What the user chose comes first, since all else follows from it.
    name = min(unlike, key=lambda name: (name != "name", name != "precision"))
    cause, cure = "by another version of avantgarde", ""
    if name in stored and name in current:
        cause = f"with {name} {stored[name]}, where these would have {current[name]}"
        cure = " with the same --model and --precision" * (name in ("name", "precision"))
    raise AvantgardeError(
        f'{holder} has "{aspect}" vectors that were made {cause}, so new works cannot be compared with them. '
        f"Score again{cure}, and then repeat this command."
    )


def model_citation(recipe: Recipe) -> str:
    arithmetic = "float32" if recipe["precision"] == "full" else "8-bit arithmetic"
    return f"{recipe['name']} (revision {recipe['revision'][:8]}, {arithmetic})"
