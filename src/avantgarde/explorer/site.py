"""Writes the explorer's page, and its data in shards that load as they are needed. web/src/data/types.ts has their
shapes."""

import hashlib
import html
import shutil
from collections import Counter
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avantgarde._base.threads import blocks
from avantgarde._base.web.secrets import without_secrets
from avantgarde._base.words import printable
from avantgarde.analyses.methods import methods_paragraph
from avantgarde.analyses.novelty import STEPS_OF_DESCENT, steps_of_descent, strong_qualities, what_was_new
from avantgarde.analyses.summary import smallness
from avantgarde.catalog.descriptive import STYLE_WORDS, is_about
from avantgarde.explorer import wording
from avantgarde.explorer.evidence import SHOWN, chief_evidence, reference_in_evidence, uncertain_bits
from avantgarde.explorer.matching import folding, listed, makers_as_text
from avantgarde.explorer.public import Publication
from avantgarde.explorer.scores import PageColumn, exact_values, leading_periods, page_columns, shown_scores, trends
from avantgarde.explorer.shards import PER_SHARD, coded, read_shard, write_picture_shard, write_shard
from avantgarde.explorer.words import term_kinds, term_lists
from avantgarde.measures import HEADLINE
from avantgarde.store.folder import MAKERS, RunFolder
from avantgarde.store.layout import PAGE, PAGE_DATA, PAGE_FILES

_SOURCE = Path(__file__).parent
_FIRST_TIER = 256


@cache
def this_build() -> str:
    """Changes with the page's script and with the code that writes its data, which must be of one build."""
    digest = hashlib.sha256()
    for path in sorted([*_SOURCE.glob("*.py"), *_SOURCE.glob("page/*")]):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def is_of_this_build(run: Path) -> bool:
    return bool(read_shard(run / PAGE_DATA, "build") == this_build())


def write_site(folder: Path, publication: Publication) -> None:
    run, data = publication.run, folder / PAGE_DATA
    order, scores = page_order(run), page_columns(run)
    data.mkdir(parents=True, exist_ok=True)
    _write_page(folder, wording.title_of(run))
    write_shard(data, "build", this_build())
    write_findings(folder, publication)
    columns = {
        name: listed(cells, order[: len(cells)], of_makers=name == MAKERS) for name, cells in publication.groups.items()
    }
    for number, column in enumerate(columns.values()):
        write_shard(data, f"column-{number}", column)
    works = publication.works.iloc[order]
    names = {"id": works.id.tolist(), "title": works.title.tolist()}
    terms = () if run.terms is None else run.terms.vocabulary.name.tolist()
    searched = chain(terms, *names.values(), *(column["cells"] for column in columns.values()))
    write_shard(data, "core", _core(publication, scores) | {"folding": folding(searched)})
    write_shard(data, "names", names)
    if term_kinds(run)["qualities"]:
        write_shard(data, "qualities", term_lists(strong_qualities(run), order, len(run.works)))
    write_shard(data, "years", works.year.to_numpy(float))
    write_shard(data, "dates", coded(works.date))
    _write_details(data, works, publication)
    for aspect in run.aspects:
        _write_aspect(data, run, aspect, scores, order)
    thumbnails, pictured = run.thumbnails, publication.pictured
    for number, rows in enumerate(blocks(len(order), PER_SHARD["pictures"]) if thumbnails else ()):
        write_picture_shard(
            data, f"pictures-{number}", [thumbnails(row) if pictured[row] else b"" for row in order[rows]]
        )


def write_findings(folder: Path, publication: Publication, only_view: str | None = None) -> None:
    """The views of what later commands found, and of the skipped rows. With `only_view`, the others' data stays."""
    (data := folder / PAGE_DATA).mkdir(parents=True, exist_ok=True)
    places, names, held = _places(page_order(publication.run)), [], Counter[str]()
    for finding in publication.findings:
        held[finding.view] += 1
        shard = finding.view + f"-{held[finding.view]}" * (held[finding.view] > 1)
        names.append({"shard": shard, "view": finding.view, "by": finding.grouped_by})
        if only_view in (None, finding.view):
            write_shard(data, shard, {"aspect": finding.aspect, "by": finding.grouped_by} | finding.page_data(places))
    if publication.run.record["reference"]:
        names.append({"shard": "reference", "view": "reference", "by": None})
    if skipped := publication.skipped(places):
        names.append({"shard": "skipped", "view": "skipped", "by": None})
        write_shard(data, "skipped", {"rows": skipped})
    write_shard(data, "findings", names)


def page_order(run: RunFolder) -> np.ndarray:
    """The rows of `all_works` in the page's order: notable works first, in tiers that double, and by year within a
    tier. What any view shows first then lies in few shards. A reference's works come last."""
    works = run.scored_works()
    headline, standing = works[HEADLINE].to_numpy(), works.period_percentile.to_numpy()
    notability = np.maximum.reduce([headline, standing - 2, 92 - standing]) - 50 * ~works.headline.to_numpy()
    ranks = np.argsort(np.argsort(-notability, kind="stable"))
    own = np.lexsort((works.year, np.log2(1 + ranks / _FIRST_TIER).astype(int)))
    return np.append(own, np.arange(len(own), run.corpus_size))


def _places(order: np.ndarray) -> np.ndarray:
    """Where the page has each of `all_works`; and -1 for row -1."""
    return np.append(np.argsort(order), -1)


def _write_page(folder: Path, title: str) -> None:
    for path in (_SOURCE / "page").iterdir():
        if path.name != PAGE:
            shutil.copyfile(path, folder / PAGE_FILES / path.name)
    template = (_SOURCE / "page" / PAGE).read_text("utf-8").replace("{{build}}", this_build())
    (folder / PAGE).write_text(template.replace("{{title}}", html.escape(printable(without_secrets(title)))), "utf-8")


def _core(publication: Publication, scores: list[PageColumn]) -> dict[str, Any]:
    run, groups, reference = publication.run, publication.groups, publication.run.record["reference"]
    return {
        "title": wording.title_of(run),
        "version": f"{run.record['fingerprint'][:8]}{this_build()[:4]}",
        "opening": wording.opening_of(run),
        "cautions": list(filter(None, [smallness(run)])),
        "span": wording.span_of(run),
        "years": (float(run.works.year.min() // 1), float(run.works.year.max() // 1)),
        "count": len(run.works),
        "reference": reference and {"name": wording.name_in_words(reference["name"]), "count": reference["works"]},
        "face": "picture" if run.thumbnails else "text" if (run.works.excerpt != "").any() else "none",
        "aspects": [
            {"name": aspect, "label": wording.aspect_label(aspect), "methods": methods_paragraph(run, aspect)}
            for aspect in run.aspects
        ],
        "scores": [column.described() for column in scores],
        "columns": [
            {"name": name, "label": wording.makers_label(run) if name == MAKERS else wording.capitalised(name)}
            for name in groups
        ],
        "makers": MAKERS if MAKERS in groups else None,
        "firstColour": next((heading for heading in groups if is_about(heading, STYLE_WORDS)), ""),
        "perShard": PER_SHARD,
        "generations": STEPS_OF_DESCENT,
    } | term_kinds(run)


def _write_details(data: Path, works: pd.DataFrame, publication: Publication) -> None:
    works = works.assign(makers=makers_as_text(works.makers))
    own = {name: works[name].tolist() for name in ("id", "title", "makers", "date", "excerpt", "rights", "link")}
    theirs = [
        (wording.capitalised(heading), cells.reindex(works.index, fill_value="").tolist())
        for heading, cells in publication.columns.descriptive.items()
    ]
    for number, rows in enumerate(blocks(len(works), PER_SHARD["details"])):
        columns = [[heading, cells[rows]] for heading, cells in theirs]
        write_shard(
            data, f"details-{number}", {name: cells[rows] for name, cells in own.items()} | {"columns": columns}
        )


def _write_aspect(data: Path, run: RunFolder, aspect: str, scores: list[PageColumn], order: np.ndarray) -> None:
    number, places, works = run.aspects.index(aspect), _places(order), run.all_scored_works(aspect)
    in_order, evidence = works.iloc[order], chief_evidence(run, aspect)
    write_shard(data, f"scores-{number}", shown_scores(in_order, scores) | {"trends": trends(run, aspect, scores)})
    if run.terms is not None:
        write_shard(data, f"new-{number}", term_lists(what_was_new(run, aspect), order, len(run.works)))
    for place, each in enumerate(scores):
        write_shard(data, f"exact-{number}-{place}", exact_values(in_order, each.column))
    write_shard(data, f"leading-{number}", leading_periods(run, aspect, places))
    tables = {
        name: {"works": places[table], "uncertain": uncertain_bits(works, table), "next": places[steps]}
        for (name, table), steps in zip(evidence._asdict().items(), steps_of_descent(run, aspect), strict=True)
    }
    for shard, rows in enumerate(blocks(len(order), PER_SHARD["evidence"])):
        lists = {name: {part: held[order[rows]] for part, held in table.items()} for name, table in tables.items()}
        write_shard(data, f"evidence-{number}-{shard}", lists | {"width": SHOWN})
    if run.record["reference"] and number == 0:
        write_shard(data, "reference", {"aspect": aspect} | reference_in_evidence(works, evidence, places))
