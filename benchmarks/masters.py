"""Reading and embedding 12-megapixel masters, against Pillow and transformers. Needs torch and transformers.

Times are the processor's, on one thread, so that they hold on a busy machine. The floor is the least that a library
takes to read and decode the whole file: Pillow, or for a TIFF tifffile if that is quicker.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import tifffile
import torch
from common import arguments, use_cache
from imagecodecs import cms_profile
from PIL import Image
from transformers import AutoModel, BitImageProcessorPil

import avantgarde
from avantgarde.media.choices import IMAGE_MODEL
from avantgarde.media.images.decode import load_picture


def pyramid(image: Image.Image, path: Path) -> None:
    with tifffile.TiffWriter(path) as writer:
        for level in range(5):
            pixels = np.asarray(image.reduce(2**level))
            writer.write(pixels, tile=(256, 256), compression="jpeg", subfiletype=int(level > 0), metadata=None)


def tiff(image: Image.Image, path: Path, *, deep: bool = False, **layout: Any) -> None:
    """A scan's lower 8 bits are noise, which no compression can shrink."""
    samples = np.asarray(image)
    if deep:
        samples = samples.astype(np.uint16) * 256 + np.random.default_rng(0).integers(0, 256, samples.shape, np.uint16)
    if "planarconfig" in layout:
        samples = np.moveaxis(samples, -1, 0)
    tifffile.imwrite(path, samples, photometric="rgb", predictor="compression" in layout, metadata=None, **layout)


KINDS: dict[str, Callable[[Image.Image, Path], object]] = {
    "JPEG": lambda image, path: image.save(path, "JPEG", quality=90),
    "progressive JPEG": lambda image, path: image.save(path, "JPEG", quality=90, progressive=True),
    "TIFF": lambda image, path: image.save(path, "TIFF"),
    "TIFF in planes": partial(tiff, planarconfig="separate"),
    "16-bit TIFF": partial(tiff, deep=True),
    "16-bit, Adobe RGB": partial(tiff, deep=True, byteorder=">", iccprofile=cms_profile("adobergb")),
    "LZW TIFF": lambda image, path: image.save(path, "TIFF", compression="tiff_lzw"),
    "LZW, predictor": partial(tiff, compression="lzw"),
    "LZW, one strip": partial(tiff, compression="lzw", rowsperstrip=3000),
    "LZW, strips of a row": partial(tiff, compression="lzw", rowsperstrip=1),
    "ZIP TIFF": partial(tiff, compression="zlib"),
    "16-bit LZW": partial(tiff, deep=True, compression="lzw"),
    "16-bit ZIP": partial(tiff, deep=True, compression="zlib"),
    "pyramid TIFF": pyramid,
}


def master(path: Path) -> Image.Image:
    """An enlarged painting, with the grain that would otherwise be missing and make it unduly quick to decode."""
    pixels = np.asarray(Image.open(path).convert("RGB").resize((4000, 3000)), np.int16)
    grain = np.random.default_rng(0).integers(-8, 9, (3000, 4000, 1), np.int16)
    return Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8))


def milliseconds(job: Callable[[Path], object], paths: list[Path]) -> float:
    """The median, without the first, which loads what is needed."""
    taken = []
    for path in paths:
        start = time.process_time()
        job(path)
        taken.append(time.process_time() - start)
    return 1000 * float(np.median(taken[1:]))


def main() -> None:
    options = arguments(__doc__, images=6, kinds=list(KINDS))
    masters = [master(path) for path in sorted((options.data / "chicago/images").iterdir())[: options.images]]
    torch.set_num_threads(1)
    source = {"pretrained_model_name_or_path": IMAGE_MODEL.name, "revision": IMAGE_MODEL.revision}
    prepare = BitImageProcessorPil.from_pretrained(**source, size={"height": 224, "width": 224}, do_center_crop=False)
    model = AutoModel.from_pretrained(**source).eval()

    @torch.inference_mode()
    def with_transformers(path: Path) -> None:
        model(prepare(Image.open(path).convert("RGB"), return_tensors="pt").pixel_values)

    jobs = {
        "the floor": lambda path: Image.open(path).load(),
        "we decode": load_picture,
        "transformers embeds": with_transformers,
        "we embed": lambda path: avantgarde.embed_images([path]),
    }
    print(f"{'ms for each image':22}", *(f"{name:>20}" for name in jobs))
    with TemporaryDirectory() as folder:
        use_cache(folder)
        paths = [Path(folder, f"{number}.image") for number in range(len(masters))]
        for kind in options.kinds:
            list(map(KINDS[kind], masters, paths))
            taken = list(map(partial(milliseconds, paths=paths), jobs.values()))
            if "JPEG" not in kind:
                taken[0] = min(taken[0], milliseconds(partial(tifffile.imread, maxworkers=1), paths))
            print(f"{kind:22}", *(f"{each:20.0f}" for each in taken), f"{taken[2] / taken[3]:6.1f}x", flush=True)


if __name__ == "__main__":
    main()
