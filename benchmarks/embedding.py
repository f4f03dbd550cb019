"""Embedding images against transformers, decoding included. Needs torch and transformers."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from common import arguments, timed, use_cache
from PIL import Image
from transformers import AutoModel, BitImageProcessorPil

import avantgarde
from avantgarde.media.choices import IMAGE_MODEL
from avantgarde.media.images.dinov2 import DETAIL, OVERALL
from avantgarde.media.images.embed import extract_features
from avantgarde.media.images.recipes import ImageEncoder
from avantgarde.media.workspace import open_workspace

BATCH, DTYPES = 16, ("float32", "bfloat16")


def with_transformers(paths: list[Path], dtype: torch.dtype, side: int) -> tuple[float, np.ndarray]:
    source = {"pretrained_model_name_or_path": IMAGE_MODEL.name, "revision": IMAGE_MODEL.revision}
    prepare = BitImageProcessorPil.from_pretrained(**source, size={"height": side, "width": side}, do_center_crop=False)
    model = AutoModel.from_pretrained(IMAGE_MODEL.name, revision=IMAGE_MODEL.revision, dtype=dtype).eval()

    @torch.inference_mode()
    def embed(chosen: list[Path]) -> np.ndarray:
        outputs = []
        for start in range(0, len(chosen), BATCH):
            pixels = prepare(
                [Image.open(path).convert("RGB") for path in chosen[start : start + BATCH]], return_tensors="pt"
            )
            outputs.append(model(pixels.pixel_values.to(dtype)).pooler_output.float())
        return torch.nn.functional.normalize(torch.cat(outputs)).numpy()

    embed(paths[:BATCH])
    return timed(lambda: embed(paths))


def as_score_does(paths: list[Path]) -> None:
    with open_workspace() as workspace:
        extract_features(
            paths, ["overall", "fingerprint", "thumbnail"], ImageEncoder(), workspace, lambda index, reason: None
        )


def with_avantgarde(job: Callable[[list[Path]], Any], paths: list[Path], warm_up: Path) -> tuple[float, Any]:
    with TemporaryDirectory() as cache:
        use_cache(cache)
        job([warm_up])
        return timed(lambda: job(paths))


def main() -> None:
    options = arguments(__doc__, images=256, rounds=2)
    jobs = {
        f"avantgarde, {OVERALL.side} px": avantgarde.embed_images,
        "the same, with thumbnails, as score does": as_score_does,
        f"avantgarde's subject, {DETAIL.side} px": partial(avantgarde.embed_images, aspect="subject"),
        "the same, full precision": partial(avantgarde.embed_images, aspect="subject", precision="full"),
    }
    rivals = {
        f"{dtype}, {side} px": (getattr(torch, dtype), side) for side in (DETAIL.side, OVERALL.side) for dtype in DTYPES
    }
    for collection in ("paintings", "chicago"):
        *paths, warm_up = sorted((options.data / collection / "images").iterdir())[: options.images + 1]
        seconds = defaultdict(list)
        # In turn, so that a slow spell of the machine does not fall on one side only.
        for _ in range(options.rounds):
            results = {name: with_transformers(paths, *rival) for name, rival in rivals.items()}
            results |= {name: with_avantgarde(job, paths, warm_up) for name, job in jobs.items()}
            for name, (taken, _) in results.items():
                seconds[name].append(taken)
        print(f"\n{collection}, {len(paths)} images: a second, and times transformers in {'; '.join(rivals)}")
        for name, taken in seconds.items():
            gains = "".join(f"{min(seconds[rival]) / min(taken):8.2f}x" for rival in rivals)
            print(f"  {name if name in jobs else 'transformers, ' + name:46}{len(paths) / min(taken):6.1f}{gains}")
        (_, reference), *_, (_, full) = results.values()
        print(f"  lowest cosine of full precision with transformers: {(full * reference).sum(axis=1).min():.6f}")


if __name__ == "__main__":
    main()
