import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
import typer

from avantgarde.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorials_commands_do_what_it_says(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^avantgarde (.+)$", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.MULTILINE):
        command(*shlex.split(line))
    assert pd.read_csv("tour/date-suspects.csv").id[0] == "grid-18"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["scores.xlsx", "shards.pdf", "site.zip", "tour"]


def test_every_command_and_option_is_documented():
    docs = "".join(page.read_text("utf-8") for page in PAGES)
    commands = typer.main.get_command(app).commands
    options = [entry.opts for each in commands.values() for entry in each.params if entry.opts[0].startswith("-")]
    assert len(options) > 40
    assert [
        names for names in [*options, *([f"`{name} "] for name in commands)] if not any(name in docs for name in names)
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / (target or page.name)
        assert path.exists()
        if anchor:
            assert anchor in [
                heading.lower().replace(" ", "-")
                for heading in re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.MULTILINE)
            ]
