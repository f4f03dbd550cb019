import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers.collections import drifting, painting, picture_rows, read_rows, vector_source, write_rows
from numpy.testing import assert_allclose
from PIL import Image, ImageDraw
from xxhash import xxh3_128

import avantgarde
from avantgarde import AvantgardeError


def score(folder, rows, **options):
    return avantgarde.score_collection(
        write_rows(folder / "works.csv", rows), folder / "run", aspect="color", **options
    )


def test_a_tilde_is_the_home_folder_and_never_a_new_one(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    vector_source(home, *drifting(40))
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    avantgarde.score_collection("~/works.csv", "~/run", vectors="~/vectors.npy")
    assert len(avantgarde.Run("~/run").place("~/vectors.npy", 1800)) == 40
    avantgarde.Run("~/run").export("~/table.parquet")
    assert len(pd.read_parquet(home / "table.parquet")) == 40 and not (tmp_path / "~").exists()
    assert (
        avantgarde.score_collection("~/works.csv", "~draft", vectors=home / "vectors.npy").path.resolve().parent
        == tmp_path.resolve()
    )


def test_the_command_gives_the_librarys_scores_and_records_its_settings(command, tmp_path):
    vectors, years = drifting(120)
    catalogue, npy = vector_source(tmp_path, vectors, years)
    options = (
        "--k 9 --alpha 0.5 --beta 0.2 --percentile 40 --balance local --balance-years 30 --window 60 --time-sigma 90"
    )
    printed = command("score", catalogue, "--vectors", npy, "-o", tmp_path / "run", *options.split())
    settings = json.loads((tmp_path / "run/run.json").read_text())["settings"]
    assert [settings[name] for name in ("k", "balance", "time_sigma")] == [9, "local", 90]
    table = pd.read_csv(tmp_path / "run/scores.csv")
    assert_allclose(table.creativity, avantgarde.score(vectors, years, **settings).creativity, rtol=1e-6)
    assert table.columns[:6].tolist() == ["id", "year", "creativity", "originality", "influence", "period_percentile"]
    assert "Scored 120 of 120" in printed


def test_every_row_is_scored_or_skipped_with_its_reason(command, tmp_path):
    rows = picture_rows(tmp_path)
    (tmp_path / "1.jpg").unlink()
    (tmp_path / "2.jpg").write_bytes((tmp_path / "2.jpg").read_bytes()[:2000])
    rows[4][3], rows[5][3], rows[6][4], rows[7][3] = "", "in the reign of Anne", "", "18th century"
    arguments = "-o", tmp_path / "run", "--aspect", "color", "--where", "id!=w11"
    printed = command("score", write_rows(tmp_path / "works.csv", rows), *arguments)
    skipped = {row["id"]: row["reason"][:15] for row in read_rows(tmp_path / "run/skipped.csv")}
    assert skipped == {
        "w1": "image not found",
        "w2": "the image is da",
        "w3": "no date",
        "w4": "unreadable date",
        "w5": "no image",
        "w11": "left out by --w",
    }
    scored = {row["id"]: row for row in read_rows(tmp_path / "run/scores.csv")}
    assert len(scored) == 6
    assert [scored["w6"][name] for name in ("year", "earliest", "latest")] == ["1749.5", "1700", "1799"]
    assert "wide date" in scored["w6"]["flags"]
    assert "w6" not in printed
    assert "in the reign of Anne" in printed


def test_the_users_columns_all_come_back_as_text(tmp_path):
    notes = ["=1+1", "+x", "-x", "@x", "-12.5", "Pietà", "007", "a;=b", ' "q"\nr', "NA", "", "\t=1"]
    rows = [[*row, note, "mine"] for row, note in zip(picture_rows(tmp_path), ["=note", *notes], strict=True)]
    rows[0][-1] = "creativity"
    score(tmp_path, rows)
    assert (tmp_path / "run/scores.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    table = read_rows(tmp_path / "run/scores.csv")
    assert [row["'=note"] for row in table] == ["'=1+1", "'+x", "'-x", "'@x", *notes[4:11], "'\t=1"]
    assert table[0]["creativity_original"] == "mine"


def test_copies_invent_no_influence_but_a_series_stays(tmp_path):
    rows = picture_rows(tmp_path)
    clean = score(tmp_path, rows).scores().creativity
    shutil.copy(tmp_path / "0.jpg", tmp_path / "same.jpg")
    painting(1, (200, 150)).save(tmp_path / "resaved.webp", quality=60)
    Image.new("RGB", (99, 99), "grey").save(tmp_path / "card.png")
    rows += [["same", "", "", "1900", "same.jpg"], ["resaved", "", "", "1901", "resaved.webp"]]
    rows += [[f"card{n}", f"Lost {n}", "", str(1700 + n), "card.png"] for n in range(30)]
    run = score(tmp_path, rows)
    assert_allclose(run.scores().creativity, clean)
    assert run.works["flags"].str.contains("has copies").tolist() == [True] * 2 + [False] * 10
    assert run.skipped.reason[:3].tolist() == [
        "copy: the same picture as w0",
        "copy: the same picture as w1",
        "placeholder: the same picture is on 30 rows",
    ]

    variant = painting(2)
    ImageDraw.Draw(variant).ellipse([150, 100, 166, 116], "white")
    variant.save(tmp_path / "variant.jpg")
    painting(2).crop((4, 3, 320, 240)).save(tmp_path / "replica.jpg")
    rows += [[name, "", "", "1910", f"{name}.jpg"] for name in ("variant", "replica")]
    assert len(score(tmp_path, rows).works) == 14
    assert len(score(tmp_path, rows, keep_copies=True).works) == 46


def test_stops_when_most_images_fail_but_never_for_undated_rows(tmp_path):
    rows = picture_rows(tmp_path, 5)
    assert len(score(tmp_path, rows + [[f"u{n}", "", "", "", "lost.jpg"] for n in range(50)]).works) == 5
    rows += [[f"m{n}", "", "", "1900", "lost.jpg"] for n in range(6)]
    with pytest.raises(AvantgardeError, match=r"most images fail.*lost\.jpg.*--images"):
        score(tmp_path, rows)
    assert len(score(tmp_path, rows, keep_going=True).works) == 5


def test_one_broken_file_on_many_rows_does_not_stop_the_run(tmp_path):
    rows = picture_rows(tmp_path, 40)
    (tmp_path / "bad.jpg").write_bytes(b"168")
    assert xxh3_128(b"168").digest()[0] == 0, "so that it is tried among the first"
    assert len(score(tmp_path, rows + [[f"b{n}", "", "", "1900", "bad.jpg"] for n in range(30)]).skipped) == 30


def test_an_open_run_does_not_answer_from_a_later_one(tmp_path):
    rows = picture_rows(tmp_path)
    first = score(tmp_path, rows)
    score(tmp_path, rows, alpha=0.5)
    with pytest.raises(AvantgardeError, match="scored again"):
        first.to_frame()


def test_sources_are_pooled_and_images_found_by_id(tmp_path):
    rows = [
        ["Nummer", "Jahr"],
        *([number, 1700 + number] for number in range(len(picture_rows(tmp_path / "scans", 6)) - 1)),
    ]
    (tmp_path / "loose").mkdir()
    for year in (1801, 1802):
        painting(year).save(tmp_path / f"loose/boats-{year}.png")
    sources = [write_rows(tmp_path / "a.csv", rows), tmp_path / "loose"]
    run = avantgarde.score_collection(sources, tmp_path / "run", aspect="color", images=tmp_path / "scans")
    assert run.columns.source.tolist() == ["a.csv"] * 6 + ["loose"] * 2


def test_vectors_line_up_with_catalogue_rows(tmp_path):
    vectors, years = drifting(30)
    vectors[3, 0] = np.nan
    catalogue, npy = vector_source(tmp_path, vectors, years)
    run = avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy, where="id!=w0")
    kept = np.delete(np.arange(30), [0, 3])
    assert_allclose(run.scores().creativity, avantgarde.score(vectors[kept], years[kept]).creativity)
    np.save(npy, vectors[1:])
    with pytest.raises(AvantgardeError, match=r"\(29, 8\).*30 rows"):
        avantgarde.score_collection(catalogue, tmp_path / "run", vectors=npy)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--alpha", "2"], "alpha is 2"), (["--aspect", "smell"], "one of: overall"), ([], "no column of images")],
)
def test_mistakes_end_with_status_2_and_leave_nothing(command, tmp_path, options, message):
    catalogue, _ = vector_source(tmp_path, *drifting(9))
    assert message in command("score", catalogue, "-o", tmp_path / "run", *options, status=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["vectors.npy", "works.csv"]


def test_a_real_museum_catalogue_needs_no_option(command, real_data, tmp_path):
    command("score", real_data / "chicago/catalogue.csv", "-o", tmp_path / "run")
    table = pd.read_csv(tmp_path / "run/scores.csv")
    assert (len(table), len(read_rows(tmp_path / "run/skipped.csv"))) == (261, 6)
    assert table.year[table.Date == "17th century"].unique().tolist() == [1649.5]


def test_a_console_that_lacks_a_character_gets_the_nearest(tmp_path):
    catalogue = write_rows(tmp_path / "works.csv", [["artist", "date"], ["Dvořák 北", "1800-1810"], ["Ash", "1850"]])
    arguments, windows = [sys.executable, "-m", "avantgarde", "inspect", catalogue], {"PYTHONIOENCODING": "cp437"}
    printed = subprocess.run(arguments, env=os.environ | windows, capture_output=True, check=True).stdout.decode(
        "cp437"
    )
    assert "Dvorák ?" in printed
    assert "1800-1850" in printed
