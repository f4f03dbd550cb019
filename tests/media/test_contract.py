"""What every medium must do. A new one needs only an entry in COLLECTIONS."""

import gc
import json
import sqlite3
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
import psutil
import pytest
from helpers.collections import painting, write_rows
from numpy.testing import assert_allclose

import avantgarde
from avantgarde import AvantgardeError
from avantgarde.catalog.catalogue import read_catalogue
from avantgarde.catalog.options import Reading
from avantgarde.media import MEDIA, medium_for, medium_named
from avantgarde.media.options import Embedding
from avantgarde.media.workspace import open_workspace

SENTENCES = [
    "The fishing boats lay at anchor in the grey harbour, waiting for the tide.",
    "The tenant shall pay the rent monthly, and the landlord shall keep the roof in repair.",
    "A telescope gathers the light of distant galaxies onto a curved mirror.",
    "Knead the dough until it is smooth, and leave it to rise beside the stove.",
    "The cavalry crossed the river at dawn and found the town already empty.",
    "Bees tell one another where the flowers are by dancing on the comb.",
]
BROKEN = 2
SCORED = [0, 1, 3, 4, 5]


def pictures(folder):
    files = [folder / f"work-{1800 + row}.png" for row in range(6)]
    for row, path in enumerate(files):
        painting(row).save(path)
    files[BROKEN].write_text("no picture")
    return folder, {"aspect": ["overall", "color"]}, files


def texts(folder):
    files = [folder / f"work-{1800 + row}.txt" for row in range(6)]
    for row, path in enumerate(files):
        path.write_text("" if row == BROKEN else SENTENCES[row], "utf-8")
    return folder, {}, files


def vectors(folder):
    matrix = np.random.default_rng(0).normal(size=(6, 5))
    matrix[BROKEN, 1] = np.nan
    np.save(folder / "all.npy", matrix)
    files = [folder / f"{row}.npy" for row in range(6)]
    for path, vector in zip(files, matrix, strict=True):
        np.save(path, vector)
    catalogue = write_rows(folder / "works.csv", [["id", "date"], *([f"w{row}", 1800 + row] for row in range(6))])
    return catalogue, {"vectors": folder / "all.npy"}, files


COLLECTIONS = {"images": pictures, "text": texts, "vectors": vectors}
"""Each writes six works, of which one is broken, and gives their source, its options, and a file for each work."""


class Case:
    def __init__(self, name, folder):
        self.source, self.keywords, self.files = COLLECTIONS[name](folder)
        self.folder, self.medium, self.options = folder, medium_named(name), Embedding(**self.keywords)
        self.catalogue = read_catalogue(self.source, Reading())
        with open_workspace() as workspace:
            self.gathered = self.medium.gather(self.catalogue, Reading(), self.options, workspace)
            self.thumbnails = [self.gathered.previews.thumbnail(row) for row in SCORED]

    def embed_new(self, rows, aspect, recipe):
        with open_workspace() as workspace:
            files = [self.files[row] for row in rows]
            return self.medium.embed_new(files, aspect, recipe, self.gathered.fitted.get(aspect, {}), workspace)


@pytest.fixture(scope="module", params=MEDIA)
def case(request, tmp_path_factory):
    return Case(request.param, tmp_path_factory.mktemp(request.param))


def test_it_claims_its_works_and_knows_their_files(case):
    assert medium_for(case.catalogue, case.options) is case.medium is medium_named(case.medium.name)
    assert case.files[0].suffix in case.medium.suffixes
    assert case.medium.takes(case.files[0].with_suffix(case.files[0].suffix.upper()))
    assert not case.medium.takes(case.files[0].with_suffix(".pdf"))


def test_it_can_match_the_aspects_of_another_run(case):
    plain = Embedding(vectors=case.options.vectors)
    assert case.medium.recipes(case.medium.matching(plain, list(case.gathered.recipes))) == case.gathered.recipes


def test_every_row_has_a_vector_or_a_reason(case):
    works = case.gathered.works
    assert works.index[works.reason == ""].tolist() == SCORED
    assert (case.catalogue.works.reason == "").all()
    for matrix in case.gathered.vectors.values():
        assert len(np.unique(matrix, axis=0)) == len(matrix) == len(SCORED)
        assert np.isfinite(matrix).all()


def test_its_demand_covers_what_it_makes(case):
    demand = case.medium.demand(case.catalogue, case.options)
    assert (demand.works, demand.aspects) == (6, len(case.gathered.vectors))
    assert demand.width >= max(matrix.shape[1] for matrix in case.gathered.vectors.values())
    assert demand.thumbnails >= sum(map(bool, case.thumbnails))


def test_previews_and_properties_are_row_for_row(case):
    assert case.gathered.previews.excerpts.index.tolist() == case.gathered.properties.index.tolist() == SCORED
    assert np.isfinite(case.gathered.properties.to_numpy(float)).all()
    assert all(jpeg.startswith(b"\xff\xd8") for jpeg in case.thumbnails if jpeg)


def test_it_names_the_files_that_it_read(case):
    assert set(case.gathered.inputs) == ({case.keywords["vectors"]} if "vectors" in case.keywords else set(case.files))


def test_recipes_are_json_and_known_beforehand(case):
    recipes = case.gathered.recipes
    assert json.loads(json.dumps(recipes)) == recipes == case.medium.recipes(case.options)
    assert recipes.keys() == case.gathered.vectors.keys() >= case.gathered.fitted.keys()


def test_a_new_work_gets_the_vector_that_it_had_in_the_run(case, empty_cache):
    for aspect, recipe in case.gathered.recipes.items():
        new = case.embed_new([4, 0], aspect, recipe)
        assert new.files == [case.files[4], case.files[0]]
        assert_allclose(new.vectors, case.gathered.vectors[aspect][[3, 0]], atol=1e-6)


def test_a_recipe_that_differs_in_anything_is_refused(case):
    for aspect, recipe in case.gathered.recipes.items():
        for name in recipe:
            for other in ({**recipe, name: "other"}, {key: recipe[key] for key in recipe.keys() - {name}}):
                with pytest.raises(AvantgardeError, match="Score again"):
                    case.embed_new([0], aspect, other)


def test_a_recipe_of_the_first_release_is_described_and_only_given_vectors_can_follow_it(case):
    for aspect, recipe in case.gathered.recipes.items():
        released = {name: recipe[name] for name in ("name", "revision", "precision") if name in recipe} or None
        assert case.medium.describe(aspect, released).startswith("Each work")
        if recipe:
            with pytest.raises(AvantgardeError, match="Score again"):
                case.embed_new([0], aspect, released)
        else:
            assert len(case.embed_new([0], aspect, released).vectors) == 1


def test_a_missing_file_is_named(case, tmp_path):
    aspect, recipe = next(iter(case.gathered.recipes.items()))
    with open_workspace() as workspace, pytest.raises(AvantgardeError, match="gone"):
        fitted = case.gathered.fitted.get(aspect, {})
        case.medium.embed_new([tmp_path / f"gone{case.medium.suffixes[0]}"], aspect, recipe, fitted, workspace)


def test_it_owns_up_to_the_keys_that_it_writes(case, empty_cache):
    with open_workspace() as workspace:
        case.medium.gather(case.catalogue, Reading(), case.options, workspace)
    with closing(sqlite3.connect(empty_cache / "features.sqlite")) as database:
        keys = [key for (key,) in database.execute("SELECT recipe FROM entries")]
    assert [key for key in keys if not any(fnmatchcase(key, pattern) for pattern in case.medium.cache_keys())] == []


def test_no_file_stays_open_or_mapped(case, empty_cache):
    gc.disable()
    try:
        with open_workspace() as workspace:
            held = case.medium.gather(case.catalogue, Reading(), case.options, workspace)
        process = psutil.Process()
        in_use = [*process.open_files(), *getattr(process, "memory_maps", list)()]
    finally:
        gc.enable()
    assert held.inputs
    assert [file.path for file in in_use if {case.folder, empty_cache} & set(Path(file.path).parents)] == []


def test_it_reaches_score_explain_place_and_methods(case, tmp_path):
    run = avantgarde.score_collection(case.source, tmp_path / "run", **case.keywords)
    ids = case.catalogue.works.id
    assert run.works.id.tolist() == ids[SCORED].tolist()
    assert run.explain(ids[3]) is not None
    nearest = run.place(case.files[3], 1900).predecessors[0][0]
    assert (nearest["id"], nearest["distance"]) == (ids[3], pytest.approx(0, abs=1e-3))
    aspect, recipe = next(iter(case.gathered.recipes.items()))
    assert case.medium.describe(aspect, recipe) in run.methods()
