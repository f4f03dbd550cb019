"""Texts as works: the cells of some columns, or the files of a folder."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.words import shortened
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.columns.choice import IMAGE_SUFFIXES
from avantgarde.catalog.formats.folders import TEXT_SUFFIXES
from avantgarde.catalog.options import Reading
from avantgarde.media.choices import DOCUMENT_SUFFIXES, TEXT_MODELS, HubModel, Precision
from avantgarde.media.copies import set_copies_aside
from avantgarde.media.hub_models import ANY_MODEL, TorchModel
from avantgarde.media.options import Embedding
from avantgarde.media.protocol import (
    Demand,
    Fitted,
    Gathered,
    NewWorks,
    Previews,
    Recipe,
    check_recipe,
    model_citation,
    usable,
)
from avantgarde.media.text.embed import WIDTH, TextEncoder, text_vectors
from avantgarde.media.text.phrases import find_phrases
from avantgarde.media.text.reading import new_text, read_texts
from avantgarde.media.text.space import FEWEST_TEXTS, fit_space, in_space
from avantgarde.media.text.topics import MOST_TOPICS
from avantgarde.media.workspace import Workspace

_EXCERPT = 400
# Raise this with any change to what `in_space` does with a run's fitted arrays.
_SPACE_VERSION = 1


class Texts:
    name = "text"
    suffixes: tuple[str, ...] = TEXT_SUFFIXES
    properties: tuple[str, ...] = ("length",)
    fine_dates = True

    def claims(self, catalogue: Catalogue, options: Embedding) -> bool:
        return catalogue.holds_text

    def takes(self, file: Path) -> bool:
        return file.suffix.lower() not in (*IMAGE_SUFFIXES, ".npy", *DOCUMENT_SUFFIXES)

    def matching(self, options: Embedding, aspects: Sequence[str]) -> Embedding:
        return options

    def demand(self, catalogue: Catalogue, options: Embedding) -> Demand:
        return Demand(len(usable(catalogue.works)), WIDTH + MOST_TOPICS)

    def recipes(self, options: Embedding) -> dict[str, Recipe]:
        return {"text": _recipe(_encoder(options))}

    def gather(
        self,
        catalogue: Catalogue,
        reading: Reading,
        options: Embedding,
        workspace: Workspace,
        fitted: Mapping[str, Fitted] | None = None,
    ) -> Gathered:
        works, encoder = catalogue.works.copy(), _encoder(options)
        files = read_texts(catalogue, works, reading.encoding)
        if not options.keep_copies:
            wording = works.text[usable(works)].map(lambda text: " ".join(text.casefold().split()))
            set_copies_aside(works, wording, "text")
        works = catalogue.with_late_filters(works)
        scored = works.loc[usable(works)]
        texts, recipe = scored.text.tolist(), _recipe(encoder)
        meanings = text_vectors(texts, encoder, workspace)
        space = fit_space(texts, meanings, with_topics=recipe["topics"]) if fitted is None else fitted.get("text", {})
        return Gathered(
            works,
            {"text": in_space(texts, meanings, space)},
            {"text": recipe},
            Previews(excerpts(scored)),
            pd.DataFrame({"length": scored.text.str.len()}),
            tuple(files),
            {"text": space},
            partial(find_phrases, texts),
        )

    def embed_new(
        self, files: Sequence[Path], aspect: str, recipe: Recipe | None, fitted: Fitted, workspace: Workspace
    ) -> NewWorks:
        encoder = TextEncoder.following(recipe or {})
        check_recipe(aspect, recipe, _recipe(encoder))
        texts = [new_text(path) for path in files]
        vectors = in_space(texts, text_vectors(texts, encoder, workspace), fitted)
        return NewWorks(list(map(str, files)), list(files), vectors)

    def describe(self, aspect: str, recipe: Recipe | None) -> str:
        recipe = recipe or {}
        pooling = "pooled output" if "source" in recipe else "mean token vector"
        model = f"Each work was represented by the {pooling} of {model_citation(recipe)} over its whole text."
        if "space" not in recipe:
            return model
        topics = " joined to a latent semantic analysis of the collection's words and" * bool(recipe["topics"])
        return (
            f"{model} In a collection of {FEWEST_TEXTS} texts or more, that vector is{topics} scaled so that long and "
            "short texts are chosen as neighbours equally often."
        )

    def cache_keys(self) -> set[str]:
        models: list[HubModel | TorchModel] = [ANY_MODEL, *TEXT_MODELS.values()]
        return {TextEncoder(model, precision).cache_key for model in models for precision in get_args(Precision)}


MEDIUM = Texts()


def excerpts(works: pd.DataFrame) -> pd.Series:
    """How each text opens, after its title."""
    openings = zip(works.text.str.slice(0, 3 * _EXCERPT).tolist(), works.title.tolist(), strict=True)
    shown = [text and shortened(text.removeprefix(f"{title}\n"), _EXCERPT) for text, title in openings]
    return pd.Series(shown, works.index, "str")


def _encoder(options: Embedding) -> TextEncoder:
    if options.aspect:
        raise AvantgardeError("--aspect chooses what to see in images, but these works are texts. Leave it out.")
    return TextEncoder.named(options.model, options.precision, options.device)


def _recipe(encoder: TextEncoder) -> Recipe:
    """Topics would part the languages that another model may have been chosen to join."""
    recipe = encoder.recipe()
    return {**recipe, "space": _SPACE_VERSION, "topics": recipe["name"] == TEXT_MODELS["english"].name}
