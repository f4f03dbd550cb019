"""Vectors that the user brings: a .npy file or, from Python, an array or a table."""

from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.words import fold, listing
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.formats.tables import as_text
from avantgarde.catalog.options import Reading
from avantgarde.media.images.medium import local_previews
from avantgarde.media.options import Embedding
from avantgarde.media.protocol import Demand, Fitted, Gathered, NewWorks, Recipe, usable
from avantgarde.media.text.medium import excerpts
from avantgarde.media.text.phrases import find_phrases
from avantgarde.media.workspace import Workspace
from avantgarde.network.corpus import finite_rows


class GivenVectors:
    name = "vectors"
    suffixes: tuple[str, ...] = (".npy",)
    properties: tuple[str, ...] = ()
    fine_dates = False

    def claims(self, catalogue: Catalogue, options: Embedding) -> bool:
        return options.vectors is not None

    def takes(self, file: Path) -> bool:
        return file.suffix.lower() in self.suffixes

    def matching(self, options: Embedding, aspects: Sequence[str]) -> Embedding:
        return options

    def demand(self, catalogue: Catalogue, options: Embedding) -> Demand:
        given = options.vectors
        shape = (
            _file_shape(users_path(given)) if isinstance(given, str | PathLike) else _matrix(given, catalogue)[0].shape
        )
        return Demand(len(usable(catalogue.works)), shape[-1] if shape else 0)

    def recipes(self, options: Embedding) -> dict[str, Recipe]:
        return {"vectors": {}}

    def gather(
        self,
        catalogue: Catalogue,
        reading: Reading,
        options: Embedding,
        workspace: Workspace,
        fitted: Mapping[str, Fitted] | None = None,
    ) -> Gathered:
        works = catalogue.with_late_filters(catalogue.works).copy()
        vectors, rows = _matrix(options.vectors, catalogue)
        works.loc[(works.reason == "") & (rows < 0), "reason"] = "no vector has its id"
        works.loc[(works.reason == "") & ~finite_rows(vectors)[rows], "reason"] = "its vector holds NaN or infinity"
        kept = usable(works)
        pictures, previews = local_previews(catalogue, excerpts(works.loc[kept, ["title", "text"]]), reading, workspace)
        texts = works.text[kept].tolist()
        file = [users_path(options.vectors)] if isinstance(options.vectors, str | PathLike) else []
        return Gathered(
            works,
            {"vectors": vectors if np.array_equal(rows[kept], np.arange(len(vectors))) else vectors[rows[kept]]},
            self.recipes(options),
            previews,
            pd.DataFrame(index=kept),
            (*file, *pictures),
            terms=partial(find_phrases, texts) if any(texts) else None,
        )

    def embed_new(
        self, files: Sequence[Path], aspect: str, recipe: Recipe | None, fitted: Fitted, workspace: Workspace
    ) -> NewWorks:
        matrices = [np.atleast_2d(_read_file(path)) for path in files]
        if len({matrix.shape[1:] for matrix in matrices}) > 1:
            raise AvantgardeError(f"The vectors in {listing(files)} differ in length. Make them with the run's model.")
        rows = [
            (path, f"{path}[{row}]" if len(matrix) > 1 else str(path))
            for path, matrix in zip(files, matrices, strict=True)
            for row in range(len(matrix))
        ]
        return NewWorks([name for _, name in rows], [path for path, _ in rows], np.concatenate(matrices))

    def describe(self, aspect: str, recipe: Recipe | None) -> str:
        return "Each work was represented by a vector supplied by the authors."

    def cache_keys(self) -> set[str]:
        return set()


MEDIUM = GivenVectors()


def _matrix(given: Any, catalogue: Catalogue) -> tuple[np.ndarray, np.ndarray]:
    """The vectors, and for each row of the catalogue which of them is its own, or -1."""
    place, ids = "vectors", None
    if isinstance(given, str | PathLike):
        place, vectors = str(given), _read_file(users_path(given))
    elif isinstance(given, pd.DataFrame) or hasattr(given, "to_pandas"):
        ids, table = _split_ids(given if isinstance(given, pd.DataFrame) else given.to_pandas(), catalogue)
        vectors = _numbers(table)
    else:
        vectors = _numbers(given)
    count = len(catalogue.works)
    if vectors.ndim != 2 or not vectors.size or (ids is None and len(vectors) != count):
        raise AvantgardeError(
            f"{place} has shape {vectors.shape}, but the catalogue has {count:,} rows. "
            "Give one row of numbers for each, in the same order, undated and filtered rows included."
        )
    return vectors, np.arange(count) if ids is None else _rows_by_id(ids, catalogue.works.id)


def _split_ids(table: pd.DataFrame, catalogue: Catalogue) -> tuple[pd.Series | None, pd.DataFrame]:
    """A table that names its works may list them in any order. Numbered ids must not be taken for a dimension."""
    headings = {"id", *(fold(source.columns.id) for source in catalogue.sources if source.columns.id)}
    for heading in table:
        if fold(str(heading)) in headings:
            return as_text(table[heading]), table.drop(columns=heading)
    if fold(str(table.index.name)) in headings or pd.api.types.is_string_dtype(table.index):
        return as_text(table.index.to_series()), table
    return None, table


def _rows_by_id(ids: pd.Series, wanted: pd.Series) -> np.ndarray:
    index = pd.Index(ids.str.strip())
    if index.has_duplicates:
        raise AvantgardeError(f'vectors has two rows with the id "{index[index.duplicated()][0]}". Keep one of them.')
    rows = index.get_indexer(pd.Index(wanted))
    if (rows < 0).all():
        raise AvantgardeError(
            f"vectors names its rows {listing(index, 3)}, but the catalogue's ids are {listing(wanted, 3)}. "
            "Name them by id, or give an array in the catalogue's order."
        )
    return rows


def _numbers(given: Any) -> np.ndarray:
    try:
        if isinstance(given, pd.DataFrame | pd.Series):
            given = _table_numbers(pd.DataFrame(given))
        vectors = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
        if vectors.dtype.kind not in "fiub":
            raise TypeError(f"it holds {vectors.dtype}")
    except (TypeError, ValueError) as error:
        raise AvantgardeError(
            f"vectors is no matrix of real numbers ({error}). Give a .npy file, an array, or a table of numbers."
        ) from error
    return vectors


def _table_numbers(table: pd.DataFrame) -> Any:
    others = [heading for heading, kind in table.dtypes.items() if kind.kind not in "fiub"]
    if not others:
        return table.to_numpy(np.float32 if (table.dtypes == np.float32).all() else np.float64, na_value=np.nan)
    if table.shape[1] > 1:
        raise TypeError(f"it has the column {listing(others, 1)}")
    # One column, with a whole vector in each cell.
    return table.iloc[:, 0].tolist()


def _file_shape(path: Path) -> tuple[int, ...]:
    """Mapping the file checks its header against its size, so that a damaged one cannot ask for all the memory."""
    try:
        return np.lib.format.open_memmap(path, "r").shape
    except (OSError, ValueError) as error:
        raise AvantgardeError(f"{path} cannot be read as vectors: {error}. Save a matrix with numpy.save.") from error


def _read_file(path: Path) -> np.ndarray:
    """Read, not mapped: Windows cannot replace or delete a file that is mapped."""
    _file_shape(path)
    vectors: np.ndarray = np.load(path)
    if vectors.dtype.kind not in "fiub":
        raise AvantgardeError(f"{path} holds {vectors.dtype}, not real numbers. Save it as float32.")
    return vectors
