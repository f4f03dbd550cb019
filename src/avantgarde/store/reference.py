"""Another run, as the history against which a collection is judged. Only what it would publish is taken from it."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.names import name_key, plain
from avantgarde._base.web.secrets import without_secrets
from avantgarde._base.words import listing
from avantgarde.catalog.columns.choice import find_heading
from avantgarde.catalog.descriptive import public_ids
from avantgarde.catalog.formats.tables import as_text
from avantgarde.media.fillers import is_filler
from avantgarde.media.images.likeness import same_thumbnails
from avantgarde.media.options import Embedding
from avantgarde.media.protocol import Fitted, Gathered, Medium, check_recipe, usable
from avantgarde.network.search.exact import Search, find_neighbours
from avantgarde.store.folder import RunFolder

_CANDIDATES = 3
# As shares of the usual squared distance between unrelated works.
_COULD_BE_ONE, _IDENTICAL = 0.4, 1e-10
_STRETCHES, _WORKS_FOR_DENSE = 20, 20


@dataclass(frozen=True, eq=False)
class Reference:
    run: RunFolder
    rows: np.ndarray
    """Those of its works that are taken."""

    @classmethod
    def open(cls, path: str | PathLike[str], output: Path) -> "Reference":
        run = RunFolder(path)
        if output.exists() and output.samefile(run.path):
            raise AvantgardeError(f"{output} is the reference itself, which is left as it is. Give -o another folder.")
        return cls(run, np.arange(run.corpus_size))

    def with_its_aspects(self, options: Embedding, medium: Medium) -> Embedding:
        """The options, with the reference's aspects unless others were asked for. Unlike vectors are refused."""
        record, path = self.run.record, self.run.path
        if medium.name != record["kind"]:
            raise AvantgardeError(
                f"The reference {path} was made from {record['kind']}, but these works are {medium.name}. Give a "
                f"reference of {medium.name}."
            )
        options = medium.matching(options, self.run.aspects)
        for aspect, recipe in medium.recipes(options).items():
            if aspect not in self.run.aspects:
                raise AvantgardeError(
                    f'The reference {path} has no aspect "{aspect}", only {listing(self.run.aspects)}. Leave that out, '
                    "or score the reference again with it."
                )
            check_recipe(aspect, record["models"][aspect], recipe, f"The reference {path}")
        return options

    @property
    def fitted(self) -> dict[str, Fitted]:
        return {aspect: self.run.fitted(aspect) for aspect in self.run.aspects}

    def without_copies_of(self, gathered: Gathered) -> "Reference":
        """A work that is in both counts once, and the user's is the one kept."""
        mine = gathered.works.loc[usable(gathered.works)].assign(excerpt=gathered.previews.excerpts)
        theirs, thumbnails = self.run.all_works, self.run.thumbnails

        def is_one_work(own_row: int, row: int, distance: float) -> bool:
            work, other = mine.iloc[own_row], theirs.iloc[row]
            if distance <= _IDENTICAL or (work.excerpt and plain(work.excerpt) == plain(other.excerpt)):
                return True
            picture = gathered.previews.thumbnail(mine.index[own_row])
            return _listed_alike(work, other) or same_thumbnails(picture, thumbnails(row))

        pairs = self._near_pairs(*next(iter(gathered.vectors.items())))
        copies = [row for own_row, row, distance in pairs if is_one_work(own_row, row, distance)]
        return replace(self, rows=np.setdiff1d(self.rows, copies))

    def _near_pairs(self, aspect: str, vectors: np.ndarray) -> list[tuple[int, int, float]]:
        corpus = self.run.mapped_scores(aspect).corpus
        points = corpus.points
        if vectors.shape[1] != points.vectors.shape[1]:
            raise AvantgardeError(
                f"These vectors have {vectors.shape[1]} numbers each, and those of the reference {self.run.path} have "
                f"{points.vectors.shape[1]}. Make both with the same model."
            )
        mine = corpus.frame.points(vectors, np.zeros(len(vectors)), np.arange(len(vectors)))
        found = find_neighbours(Search(mine, points, min(_CANDIDATES, len(points.years)), "any"))
        distances = found.cost / (2 * points.square_norms.mean())
        rows, columns = np.nonzero(distances < _COULD_BE_ONE)
        others = corpus.order[found.position[rows, columns]]
        return list(zip(rows.tolist(), others.tolist(), distances[rows, columns].tolist(), strict=True))

    def vectors(self, aspect: str) -> np.ndarray:
        corpus = self.run.mapped_scores(aspect).corpus
        vectors: np.ndarray = corpus.points.vectors[np.argsort(corpus.order)[self.rows]]
        vectors *= corpus.frame.scale
        vectors += corpus.frame.centre
        return vectors

    def works(self, own_ids: pd.Series) -> pd.DataFrame:
        """As `RunFolder.all_works` has them, under ids that none of the user's has."""
        run = self.run
        works = run.all_works.copy()
        public = run.public_columns()
        works.loc[public.rights.index, ["credit", "link"]] = pd.concat([public.rights, public.link], axis=1).to_numpy()
        prefix = "ref:"
        while own_ids.str.startswith(prefix).any():
            prefix = f"ref-{prefix}"
        works = works.assign(id=prefix + public_ids(works.id), link=works.link.map(without_secrets))
        return works.drop(columns="in_reference").iloc[self.rows]

    def groups(self, heading: str) -> list[str]:
        """Its works' cells in the column that --within names."""
        columns = self.run.columns
        cells = as_text(columns[find_heading(columns, heading, f"The reference {self.run.path}", "--within")])
        return cells.reindex(self.rows, fill_value="").tolist()

    def is_thin_at(self, years: pd.Series) -> np.ndarray:
        """Whether it has too few works around each year to be the history of that time."""
        dated = np.sort(self.run.all_works.year.to_numpy()[self.rows])
        if len(dated) == 0:
            return np.ones(len(years), bool)
        reach = max(1, float(np.ptp(np.percentile(dated, [2, 98]))) / _STRETCHES)
        around = dated.searchsorted(years + reach, "right") - dated.searchsorted(years - reach, "left")
        outside = ~years.between(np.floor(dated[0]), np.ceil(dated[-1])).to_numpy()
        thin: np.ndarray = outside | (around < min(_WORKS_FOR_DENSE, len(dated) / (2 * _STRETCHES)))
        return thin

    def record(self) -> dict[str, Any]:
        works = self.run.all_works
        return {
            "name": without_secrets(self.run.record["name"]),
            "works": len(self.rows),
            "also_in_the_collection": len(works) - len(self.rows),
            "span": [float(works.earliest.min()), float(works.latest.max())],
            "fingerprint": self.run.record["fingerprint"],
        }


def _listed_alike(work: pd.Series, other: pd.Series) -> bool:
    """Two photographs of one painting, which look alike but are no copies of each other."""
    return bool(
        work.artist
        and name_key(work.artist) == name_key(other.artist)
        and not is_filler(work.title)
        and plain(work.title) == plain(other.title)
        and work.earliest <= other.latest
        and other.earliest <= work.latest
    )
