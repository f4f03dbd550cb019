"""Optional dependencies, which the base install goes without."""

from importlib import import_module
from typing import Any

from avantgarde._base.errors import AvantgardeError


def extra_module(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise AvantgardeError(
            f"{purpose} needs the extra [{extra}], which is not installed ({error}). In the avantgarde checkout, run "
            f'`uv sync --extra {extra}`, `uv tool install ".[{extra}]"` or `pip install ".[{extra}]"`, whichever way '
            "you installed it."
        ) from error
