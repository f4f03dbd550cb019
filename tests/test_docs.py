import dataclasses
import inspect
import re
import runpy
import shlex
from pathlib import Path

import pandas as pd
import pytest
import typer

import avantgarde
from avantgarde.analyses.options import Moves, Resampling
from avantgarde.catalog.options import Reading
from avantgarde.cli.main import app
from avantgarde.measures.options import Ranking
from avantgarde.media.options import Embedding, Presentation

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorials_commands_do_what_it_says(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^avantgarde (.+)$", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.MULTILINE)
    printed = "".join(command(*shlex.split(line)) for line in lines)
    assert printed.count("Well ahead of its time") == 2
    assert "broken dabs of colour" in printed
    assert "We scored 250 works dated 1494–2005" in printed
    assert pd.read_csv("tour/date-suspects.csv").id[0] == "grid-18"
    assert "Dab painter 1" in pd.read_csv("tour/artists.csv").artist[:5].tolist()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dabs.pdf", "scores.xlsx", "site.zip", "tour"]


def test_every_command_and_option_is_documented():
    docs = "".join(page.read_text("utf-8") for page in PAGES)
    commands = typer.main.get_command(app).commands
    options = [entry.opts for each in commands.values() for entry in each.params if entry.opts[0].startswith("-")]
    assert len(options) > 40
    assert [
        names for names in [*options, *([f"`{name} "] for name in commands)] if not any(name in docs for name in names)
    ] == []


def test_the_python_reference_is_what_the_docstrings_give():
    script = runpy.run_path(str(ROOT / "scripts/write_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"](), "run scripts/write_reference.py"


@pytest.mark.parametrize(
    ("function", "groups"),
    [
        (avantgarde.score, [avantgarde.Settings]),
        (avantgarde.score_collection, [Embedding, Reading, Ranking, avantgarde.Settings, Presentation]),
        (avantgarde.inspect, [Reading]),
        (avantgarde.Run.time_machine, [Moves]),
        (avantgarde.Run.stability, [Resampling]),
    ],
)
def test_every_option_is_a_keyword_with_the_commands_default(function, groups):
    options = {field.name: field.default for group in groups for field in dataclasses.fields(group)}
    parameters = inspect.signature(function).parameters
    assert {name: parameters[name].default for name in options} == options


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / (target or page.name)
        assert path.exists()
        if anchor:
            assert anchor in [
                heading.lower().replace(" ", "-")
                for heading in re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.MULTILINE)
            ]
