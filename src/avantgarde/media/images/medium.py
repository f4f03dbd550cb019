"""Pictures as works: each row's image is found or downloaded, embedded, and checked against the others for copies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.web.addresses import is_address
from avantgarde._base.words import listing
from avantgarde.catalog.catalogue import Catalogue
from avantgarde.catalog.columns.choice import IMAGE_SUFFIXES
from avantgarde.catalog.flags import MONOCHROME, add_flag
from avantgarde.catalog.options import Reading
from avantgarde.media.choices import DOCUMENT_SUFFIXES, MOST_LARGE, Aspect, Precision
from avantgarde.media.copies import set_copies_aside
from avantgarde.media.hub_models import ANY_MODEL
from avantgarde.media.images.downloads import download_files
from avantgarde.media.images.embed import Extracted, extract_features, image_vectors
from avantgarde.media.images.failures import Failures
from avantgarde.media.images.likeness import brightness, same_picture_labels
from avantgarde.media.images.locate import find_files
from avantgarde.media.images.qualities import quality_terms
from avantgarde.media.images.recipes import JPEG_KEYS, ImageEncoder
from avantgarde.media.options import Embedding
from avantgarde.media.protocol import Demand, Fitted, Gathered, NewWorks, Previews, Recipe, check_recipe, usable
from avantgarde.media.workspace import Workspace

_BESIDES_ASPECTS = ("fingerprint", "monochrome", "thumbnail")
_USUAL_WIDTH = 384


class Images:
    name = "images"
    suffixes: tuple[str, ...] = IMAGE_SUFFIXES
    properties: tuple[str, ...] = ("monochrome", "brightness")
    fine_dates = False

    def claims(self, catalogue: Catalogue, options: Embedding) -> bool:
        return True

    def takes(self, file: Path) -> bool:
        return file.suffix.lower() not in (".npy", *DOCUMENT_SUFFIXES)

    def matching(self, options: Embedding, aspects: Sequence[str]) -> Embedding:
        return options if options.aspect or options.model else replace(options, aspect=list(aspects))

    def demand(self, catalogue: Catalogue, options: Embedding) -> Demand:
        dated = usable(catalogue.works)
        works = int((catalogue.works.image[dated] != "").sum()) or len(dated)
        return Demand(works, _USUAL_WIDTH, len(_aspects(options)), thumbnails=works)

    def recipes(self, options: Embedding) -> dict[str, Recipe]:
        encoder = _encoder(options)
        return {aspect: encoder.recipe(aspect) for aspect in _aspects(options)}

    def gather(
        self,
        catalogue: Catalogue,
        reading: Reading,
        options: Embedding,
        workspace: Workspace,
        fitted: Mapping[str, Fitted] | None = None,
    ) -> Gathered:
        _check_image_columns(catalogue, reading)
        works, aspects, encoder = catalogue.works.copy(), _aspects(options), _encoder(options)
        local, downloaded, failures = _obtain_files(catalogue, works, reading, options, workspace)
        files = local | downloaded
        rows = pd.Index(sorted(files), dtype=int)
        # Qualities are not worth a pass of their own.
        named = encoder.cache_key("qualities") in map(encoder.cache_key, aspects)
        features = extract_features(
            [files[row] for row in rows],
            [*aspects, *["qualities"] * named, *_BESIDES_ASPECTS, *_large_if_all(files)],
            encoder,
            workspace,
            lambda indexes, reason: failures.note((rows[index] for index in indexes), reason),
        )
        works.loc[list(failures.reasons), "reason"] = list(failures.reasons.values())
        add_flag(works, rows[features.values["monochrome"]], MONOCHROME)
        if not options.keep_copies:
            read = rows.isin(usable(works))
            set_copies_aside(works, pd.Series(_picture_labels(features, read), rows[read]), "picture")
        works = catalogue.with_late_filters(works)
        kept = rows.isin(usable(works))
        plain = {"monochrome": features.values["monochrome"], "brightness": brightness(features.values["fingerprint"])}
        return Gathered(
            works,
            {aspect: features.values[aspect][kept] for aspect in aspects},
            {aspect: encoder.recipe(aspect) for aspect in aspects},
            _previews(pd.Series("", rows[kept], "str"), {row: files[row] for row in rows}, features, workspace),
            pd.DataFrame(plain, rows)[kept],
            tuple(dict.fromkeys(local.values())),
            terms=(lambda known: quality_terms(features.values["qualities"][kept])) if named else None,
        )

    def embed_new(
        self, files: Sequence[Path], aspect: str, recipe: Recipe | None, fitted: Fitted, workspace: Workspace
    ) -> NewWorks:
        encoder = ImageEncoder.following(aspect, recipe or {})
        check_recipe(aspect, recipe, encoder.recipe(aspect))
        return NewWorks(list(map(str, files)), list(files), image_vectors(files, aspect, encoder, workspace))

    def describe(self, aspect: str, recipe: Recipe | None) -> str:
        return ImageEncoder.describe(aspect, recipe or {})

    def cache_keys(self) -> set[str]:
        encoders = [ImageEncoder(model=ANY_MODEL), *map(ImageEncoder, get_args(Precision))]
        names = (*get_args(Aspect), *_BESIDES_ASPECTS, *JPEG_KEYS)
        return {encoder.cache_key(name) for encoder in encoders for name in names}


MEDIUM = Images()


def local_previews(
    catalogue: Catalogue, excerpts: pd.Series, reading: Reading, workspace: Workspace
) -> tuple[list[Path], Previews]:
    """For works whose pictures are only for show, so that one that is missing or broken costs the work nothing."""
    files, _ = find_files(catalogue, excerpts.index, reading.images)
    features = _for_show(list(files.values()), ["thumbnail", *_large_if_all(files)], workspace)
    return list(dict.fromkeys(files.values())), _previews(excerpts, files, features, workspace)


def _aspects(options: Embedding) -> list[str]:
    return options.aspect or ["overall"]


def _encoder(options: Embedding) -> ImageEncoder:
    return ImageEncoder.chosen(_aspects(options), options.precision, options.model, options.device)


def _check_image_columns(catalogue: Catalogue, reading: Reading) -> None:
    for source in catalogue.sources:
        if not source.columns.image and not (reading.images and source.columns.id):
            raise AvantgardeError(
                f"{source.place} has no column of images among {listing(source.table.columns)}. Name it with "
                "--image-column, or give --images (files named by id), --text-column or --vectors."
            )


def _obtain_files(
    catalogue: Catalogue, works: pd.DataFrame, reading: Reading, options: Embedding, workspace: Workspace
) -> tuple[dict[int, Path], dict[int, Path], Failures]:
    """The files on disk, the files downloaded, and what has failed so far. Rows with no image get their reason."""
    dated = usable(works)
    local, missing = find_files(catalogue, dated, reading.images)
    remote = [row for row, name in zip(dated, works.image[dated], strict=True) if is_address(name) and row not in local]
    names = {row: str(path) for row, path in local.items()}
    names |= zip([*missing, *remote], works.image[[*missing, *remote]], strict=True)
    works.loc[dated.difference(list(names)), "reason"] = "no image"
    failures = Failures(names, keep_going=options.keep_going)
    for row, reason in missing.items():
        failures.note([row], reason, in_random_order=False)
    failures.next_stage()
    downloaded = download_files(
        works.loc[remote], failures, workspace.progress, contact=reading.contact, keep_going=options.keep_going
    )
    failures.next_stage()
    return local, downloaded, failures


def _picture_labels(features: Extracted, chosen: np.ndarray) -> np.ndarray:
    _, first, file_of = np.unique(np.array(features.digests, object)[chosen], return_index=True, return_inverse=True)
    return (
        same_picture_labels(features.values["fingerprint"][np.flatnonzero(chosen)[first]])[file_of]
        if len(first)
        else file_of
    )


def _large_if_all(files: Mapping[int, Path]) -> list[str]:
    """Where every work gets one, it is made while the file is open. Otherwise the scores decide which do."""
    return ["large"] * (len(files) <= MOST_LARGE)


def _for_show(files: list[Path], names: list[str], workspace: Workspace) -> Extracted:
    return extract_features(files, names, ImageEncoder(), workspace, lambda *outcome: None)


def _previews(excerpts: pd.Series, files: Mapping[int, Path], features: Extracted, workspace: Workspace) -> Previews:
    digests = dict(zip(files, features.digests, strict=True))

    def jpeg(name: str, row: int) -> bytes:
        return (row in digests and workspace.cache.get(JPEG_KEYS[name], digests[row])) or b""

    def large(rows: Sequence[int]) -> Iterable[bytes]:
        if not _large_if_all(files):
            _for_show([files[row] for row in rows if row in files], ["large"], workspace)
        return (jpeg("large", row) for row in rows)

    return Previews(excerpts, partial(jpeg, "thumbnail"), large)
