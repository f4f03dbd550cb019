"""What can be asked of the encoders. Kept free of heavy imports, because the command line's help reads it."""

from typing import Literal, NamedTuple, get_args

from avantgarde._base.errors import AvantgardeError

Aspect = Literal["overall", "subject", "brushwork", "color", "composition", "classemes"]
Precision = Literal["fast", "full"]


class HubModel(NamedTuple):
    name: str
    revision: str


IMAGE_MODEL = HubModel("facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056")
CLASSIFIER = HubModel("microsoft/resnet-50", "34c2154c194f829b11125337b98c8f5f9965ff19")
TEXT_MODELS = {
    "english": HubModel("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    "multilingual": HubModel(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}

DOCUMENT_SUFFIXES = (".pdf", ".docx")
"""Of files that users take for texts or pictures, but that no medium reads."""

THUMBNAIL_SIDE, LARGE_SIDE = 224, 640
MOST_LARGE = 10_000
"""The works of one run that get a larger picture. Each takes some 65 kB, and is written again at every scoring."""


def check_choice(name: str, value: str, choices: object) -> None:
    """Refuse a value that the Literal type `choices` does not list."""
    if value not in get_args(choices):
        raise AvantgardeError(f"{name} is {value!r}, but must be one of: {', '.join(get_args(choices))}.")
