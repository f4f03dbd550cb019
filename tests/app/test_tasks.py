"""What the page asks, and that the answers are the library's."""

import io
import shlex
import shutil
import sys
import threading
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pytest
from helpers.collections import contents, painting, read_rows, write_rows
from helpers.museums import cleveland_record, play_cleveland
from helpers.server import jpeg, serving

import avantgarde
from avantgarde.app import jobs
from avantgarde.app.memory import Memory


def test_the_chooser_lists_names_and_counts_pictures(app, run, catalogue):
    listing = app.get("folder", params={"path": f'"{catalogue}"'}).json()
    assert (listing["file"], listing["pictures"]) == (str(catalogue), 40)
    assert [entry["path"] for entry in listing["entries"]] == sorted(map(str, catalogue.parent.glob("*.csv")))
    assert {"name": "scored", "path": str(app.home / "scored"), "kind": "run"} in app.get("folder").json()["entries"]
    for path in ("nowhere", "a\0b", "x" * 5000):
        assert app.get("folder", params={"path": path}).status_code == 400


def test_a_reading_shows_pictures_and_what_would_be_lost(app, catalogue):
    read = app.result("read", sources=[str(catalogue)])["read"]
    assert (read["ready"], read["rows"], read["columns"]["date"]) == (40, 42, ["date"])
    assert sorted(row["example"].split()[0].strip(":") for row in read["skipped"]) == ["lost", "undated"]
    assert sum("picture" in work for work in read["works"]) >= 11
    assert (read["works"][0]["id"], read["works"][-1]["id"]) == ("w0", "w39")


def test_columns_are_offered_when_the_date_cannot_be_told(app, tmp_path):
    rows = [["id", "Acquired", "Zeitraum X", "image"], *([n, 1990 + n, f"about {1700 + n}", "a.jpg"] for n in range(9))]
    source = [str(write_rows(tmp_path / "works.csv", rows))]
    reading = app.result("read", sources=source, where=["nothing=1"], date_column="Gone")
    assert reading["trouble"]["fields"] == ["date_column"]
    assert [heading["name"] for heading in reading["headings"]] == rows[0]
    source = [str(write_rows(tmp_path / "undated.csv", [[row[0], row[1], row[3]] for row in rows]))]
    reading = app.result("read", sources=source)
    assert reading["trouble"]["fields"] == ["date_column"]
    assert {"name": "Acquired", "example": "1990"} in reading["headings"]


def test_columns_are_offered_when_none_holds_a_date(app, tmp_path):
    source = write_rows(tmp_path / "works.csv", [["id", 'Size "framed"'], ["a", "tall"], ["b", "wide"]])
    reading = app.result("read", sources=[str(source)])
    assert reading["headings"] == [{"name": "id", "example": "a"}, {"name": 'Size "framed"', "example": "tall"}]


@pytest.mark.parametrize("asked", [{}, {"sheet": "Gone"}])
def test_every_sheet_is_offered_by_its_own_name(app, tmp_path, asked):
    book, names = openpyxl.Workbook(), ['The "new" wing', *(f"Room {number}" for number in range(30))]
    book.remove(book.active)
    for sheet in map(book.create_sheet, names):
        sheet.append(["id", "date"])
        sheet.append(["a", 1900])
    book.save(tmp_path / "works.xlsx")
    reading = app.result("read", sources=[str(tmp_path / "works.xlsx")], **asked)
    assert (reading["sheets"], reading["trouble"]["fields"]) == (names, ["sheet"])


def test_pictures_that_are_elsewhere_are_asked_for(app, catalogue, tmp_path):
    source = [str(shutil.copy(catalogue, tmp_path))]
    reading = app.result("read", sources=source)
    assert (reading["read"]["ready"], reading["trouble"]["fields"]) == (0, ["images", "image_column", "text_column"])
    reading = app.result("read", sources=source, images=str(catalogue.parent))
    assert (reading["read"]["ready"], reading["trouble"]) == (40, None)


def test_pictures_on_the_web_are_fetched_only_when_asked(app, tmp_path):
    with serving() as site:
        site.pages["/0.jpg"] = jpeg(0)
        rows = [["id", "date", "image"], *([n, 1800 + n, f"{site.url}/{n}.jpg"] for n in range(2))]
        source = [str(write_rows(tmp_path / "works.csv", rows))]
        assert all(work["linked"] for work in app.result("read", sources=source)["read"]["works"])
        assert site.asked() == []
        first, second = app.result("read", sources=source, fetch=True)["read"]["works"]
    assert first["picture"].startswith("data:image/jpeg") and "404" in second["lacks"]


def test_the_command_shown_gives_the_same_scores(app, run, command, tmp_path):
    (known,) = [each for each in Memory(tmp_path).runs() if each["id"] == run]
    words = shlex.split(known["origin"]["command"], posix=sys.platform != "win32")
    command(*(tmp_path / "again" if "scored" in word else word.strip('"') for word in words[1:]))
    assert (tmp_path / "again/scores.csv").read_bytes() == (app.home / "scored/scores.csv").read_bytes()


def test_an_error_names_its_control_and_spares_her_folder(app, catalogue):
    before = contents(catalogue.parent)
    job = app.job("score", sources=[str(catalogue)], output=str(catalogue.parent))
    assert (job["state"], job["error"]["fields"]) == ("failed", ["output"])
    assert contents(catalogue.parent) == before


@pytest.mark.parametrize(
    ("task", "options", "file"),
    [
        ("artists", {}, "artists.csv"),
        ("periods", {}, "periods.csv"),
        ("check-dates", {}, "date-suspects.csv"),
        ("stability", {"draws": "10"}, "stability.csv"),
        ("validate", {"outcome": "price"}, "validation-price.csv"),
        ("time-machine", {"by": "artist", "works": "2", "runs": "2"}, "time-machine.csv"),
    ],
)
def test_an_analysis_is_kept_in_the_run_and_shown(app, run, task, options, file):
    job = app.job(task, run, **options)
    assert job["error"] is None
    figure, table = (app.get(f"jobs/{job['id']}/{name}").content for name in job["result"]["files"])
    assert figure.startswith(b"\x89PNG")
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(table)), pd.read_csv(app.home / "scored" / file), atol=0.01)
    assert job["result"]["report"]


def test_a_dropped_picture_is_placed_by_its_own_name(app, run, tmp_path):
    painting(99).save(picture := tmp_path / "new-1905.jpg")
    ticket = app.post("uploads", params={"name": "../new-1905.jpg"}, content=picture.read_bytes()).json()
    before, job = contents(app.home / "scored"), app.job("place", run, file=ticket)
    shown = pd.read_csv(io.BytesIO(app.get(f"jobs/{job['id']}/placed.csv").content)).iloc[0]
    assert (shown.file, shown.year) == (".._new-1905.jpg", 1905)
    assert shown.breakthrough == pytest.approx(
        avantgarde.Run(app.home / "scored").place(picture).breakthrough[0], abs=0.01
    )
    assert contents(app.home / "scored") == before

    ticket = app.post("uploads", params={"name": "new.jpg"}, content=b"no picture").json()
    assert app.job("place", run, file=ticket)["error"]["fields"] == ["year"]
    assert app.job("place", run, file=ticket, year="1900")["error"]["text"].startswith("new.jpg: ")


def test_any_work_has_its_map(app, demo_run):
    run = app.post("runs", json={"path": str(demo_run.path)}).json()
    work = demo_run.scored_works().query("1700 < year < 1800").sort_values("breakthrough").id.iloc[0]
    expected = demo_run.explain(work, aspect="overall").where
    np.testing.assert_allclose(app.result("map", run, work=work, aspect="overall")["where"], expected, atol=1e-4)


def test_an_export_says_what_it_publishes(app, run):
    job = app.job("export", run, file="explorer.zip")
    assert job["result"]["published"] and "--" not in "".join(job["result"]["published"])
    assert "index.html" in zipfile.ZipFile(io.BytesIO(app.get(f"jobs/{job['id']}/explorer.zip").content)).namelist()


def test_a_run_of_another_version_is_shown_and_left_as_it_is(app, run, tmp_path):
    old = shutil.copytree(app.home / "scored", tmp_path / "old")
    shutil.rmtree(old / "explorer")
    before, old_id = contents(old), app.post("runs", json={"path": str(old)}).json()
    app.delete(f"jobs/{app.job('open', old_id)['id']}")
    shards = [path.name for path in (app.home / "scored/explorer/data").iterdir() if not path.name.startswith("large-")]
    assert "core.js" in shards
    assert [name for name in shards if app.get(f"runs/{old_id}/data/{name}").status_code != 200] == []
    assert contents(old) == before


@pytest.fixture
def stalled(app, tmp_path):
    """A collecting job that has four pictures and waits for the fifth, its options, and the way to let that come."""
    with serving() as site:
        endpoint = play_cleveland(site, [cleveland_record(site, number, 1600 + 20 * number) for number in range(5)])
        release = threading.Event()
        site.services["/4_web.jpg"] = lambda query: release.wait(120) and jpeg(4)
        options = {"source": "cleveland", "output": str(tmp_path / "open"), "endpoint": endpoint}
        job = app.start("collect", **options).json()
        app.wait(job, lambda job: len(list(tmp_path.glob("open/images/*.jpg"))) == 4 and site.asked("/4_web"))
        yield job, options, site, release
        release.set()


def test_a_job_that_will_not_stop_is_cancelled_and_loses_nothing(app, stalled, tmp_path):
    job, options, site, release = stalled
    assert app.start("collect", **options).json()["id"] == job["id"]
    app.delete(f"jobs/{job['id']}")
    assert app.wait(job)["state"] == "cancelled"
    release.set()
    assert app.result("collect", **options)["works"] == len(read_rows(tmp_path / "open/catalogue.csv")) == 5
    assert [len(site.asked(f"/{number}_web")) for number in range(4)] == [1] * 4


def test_the_app_outlives_a_worker(app, stalled, catalogue):
    for child in psutil.Process().children():
        if "avantgarde.app.worker" in child.cmdline():
            child.kill()
    assert "memory" in app.wait(stalled[0])["error"]["text"]
    assert app.result("read", sources=[str(catalogue)])["read"]["ready"] == 40


def test_the_time_left_follows_the_pace_of_the_step(monkeypatch, tmp_path):
    job, left = jobs.Job("id", "score", "", {}, {}, "", tmp_path), []
    for now, stage, done in [(0, "a", 40), (10, "a", 60), (11, "b", 0)]:
        with monkeypatch.context() as patch:
            patch.setattr(jobs, "monotonic", lambda now=now: now)
            job.advance(stage, done, 100)
            left.append(job.shown()["progress"]["secondsLeft"])
    assert left == [None, 20, None]


def test_choices_outlast_the_app_and_a_damaged_memory_is_an_empty_one(empty_cache, tmp_path):
    Memory(tmp_path).keep_draft("a.csv", {"date_column": "Made"})
    assert Memory(tmp_path).drafts() == {"a.csv": {"date_column": "Made"}}
    (empty_cache / "app/memory.json").write_text("[1")
    assert (Memory(tmp_path).drafts(), Memory(tmp_path).runs()) == ({}, [])
