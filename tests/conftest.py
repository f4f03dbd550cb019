import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from avantgarde.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["AVANTGARDE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("AVANTGARDE_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real collections are not beside this checkout")
    return folder


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process and returns all that it printed."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["avantgarde", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    """Shared by many tests: copy it before changing it."""
    import avantgarde

    return avantgarde.run_demo(tmp_path_factory.mktemp("demo") / "run", aspect=["overall", "color"])
