"""Embedding abstracts against sentence-transformers, and then the whole `score` of them with an empty cache.

Needs torch and sentence-transformers. The rival is timed as it comes, at the batch size that suits it best here, and
in bfloat16, which only some processors have. Loading a model is counted only in `score`.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import torch
from common import arguments, command, timed, use_cache
from sentence_transformers import SentenceTransformer

import avantgarde
from avantgarde.media.choices import TEXT_MODELS

USUAL_BATCH, BATCHES, TRIAL_TEXTS = 32, (1, 4, 8, 16), 64


def time_the_rival(name: str, texts: list[str]) -> tuple[dict[str, float], np.ndarray, np.ndarray]:
    """Its seconds in each setting, its vectors, and which texts it reads whole."""
    rival = SentenceTransformer(TEXT_MODELS[name].name, revision=TEXT_MODELS[name].revision, device="cpu")
    encode = partial(rival.encode, normalize_embeddings=True)
    encode(texts[:USUAL_BATCH])
    usual, expected = timed(lambda: encode(texts, batch_size=USUAL_BATCH))
    seconds = {"as it comes": usual}
    for kind in ("float32", "bfloat16"):
        rival.to(getattr(torch, kind))
        best = min(BATCHES, key=lambda size: timed(lambda: encode(texts[:TRIAL_TEXTS], batch_size=size))[0])
        seconds[f"{kind}, batches of {best}"] = timed(partial(encode, texts, batch_size=best))[0]
    whole = np.array([len(ids) <= rival.max_seq_length for ids in rival.tokenizer(texts)["input_ids"]])
    return seconds, expected, whole


def compare(name: str, texts: list[str]) -> None:
    theirs, expected, whole = time_the_rival(name, texts)
    for setting, seconds in theirs.items():
        print(f"  sentence-transformers, {setting}: {len(texts) / seconds:.0f} a second")
    print(f"  it cuts off {1 - whole.mean():.0%} of the texts")
    for precision in ("fast", "full"):
        avantgarde.embed_texts(["to load the model"], name, precision)
        ours, found = timed(partial(avantgarde.embed_texts, texts, name, precision))
        cosines = (found * expected).sum(axis=1)
        print(
            f"  {precision}: {len(texts) / ours:.0f} a second "
            f"({', '.join(f'{seconds / ours:.1f}x' for seconds in theirs.values())}); median cosine "
            f"{np.median(cosines):.4f}; on the texts it reads whole, median {np.median(cosines[whole]):.4f}, lowest "
            f"{cosines[whole].min():.6f}"
        )


def time_scoring(name: str, papers: pd.DataFrame, folder: Path) -> None:
    papers.to_csv(folder / "papers.csv", index=False)
    columns = "--text-column", "title,abstract", "--artist-column", "authors"
    score = partial(command, "score", folder / "papers.csv", "-o", folder / "run", "--model", name, *columns)
    (cold, peak), (warm, _) = score(), score()
    print(
        f"  `score` of {len(papers):,}: {cold:.1f} s ({len(papers) / cold:.0f} a second) and {peak:.2f} GB; "
        f"{warm:.1f} s once they are cached"
    )


def main() -> None:
    options = arguments(
        __doc__, texts=400, scored=3000, models=list(TEXT_MODELS), collections=["papers", "archaeology"]
    )
    for name in options.models:
        for collection in options.collections:
            print(f"{name}, {collection}")
            papers = pd.read_csv(options.data / collection / "papers.csv").sample(frac=1, random_state=0)
            texts = (papers.title.fillna("") + "\n\n" + papers.abstract.fillna("")).head(options.texts).tolist()
            with TemporaryDirectory() as folder:
                use_cache(Path(folder, "compared"))
                compare(name, texts)
                use_cache(Path(folder, "scored"))
                time_scoring(name, papers.head(options.scored), Path(folder))


if __name__ == "__main__":
    main()
