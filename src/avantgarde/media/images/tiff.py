"""Reads a TIFF of any layout, depth and colour model piece by piece, into a small 8-bit picture.

Pillow scrambles deep planes, ignores that white may be zero, and knows nothing of previews and pyramids.
"""

import logging
from collections.abc import Iterator
from itertools import islice, takewhile

import numpy as np
from PIL import Image
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from avantgarde.media.images.formats import CAMERA_RAW
from avantgarde.media.images.samples import eight_bits, usual_white

# Scanners write many harmless oddities, and tifffile would print a line for each.
logging.getLogger("tifffile").addHandler(logging.NullHandler())

_GREYS = (PHOTOMETRIC.MINISWHITE, PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MASK)
_LABS = (PHOTOMETRIC.CIELAB, PHOTOMETRIC.ICCLAB)
_MODELS = (*_GREYS, *_LABS, PHOTOMETRIC.RGB, PHOTOMETRIC.PALETTE, PHOTOMETRIC.SEPARATED, PHOTOMETRIC.YCBCR)
_MOST_PAGES = 64
_LARGEST_THUMBNAIL = 320
_BLOCK_BYTES = 1 << 20
_YCBCR_TO_RGB = np.array([[1, 1, 1], [0, -0.344136, 1.772], [1.402, -0.714136, 0]], np.float32)

Piece = tuple[int, int, int, np.ndarray]
"""The plane, top and left of some samples, which are rows x columns x channels."""


def versions(tiff: TiffFile) -> list[TiffPage]:
    """The picture at full size, and then any smaller levels of its pyramid. Of several pictures, the first."""
    pages = [page for top in islice(tiff.pages, _MOST_PAGES) for page in _with_children(top.aspage())]
    pages = [page for page in pages if not page.is_mask] or pages
    whole = [page for page in pages if not page.is_reduced] or [max(pages, key=_pixels)]
    main = whole[0]
    if max(size_of(main)) <= _LARGEST_THUMBNAIL:
        # Some scanners put a thumbnail first without saying that it is one.
        main = next((page for page in whole if _same_shape(main, page) and _pixels(page) >= 4 * _pixels(main)), main)
    following = pages[next(at for at, page in enumerate(pages) if page is main) + 1 :]
    smaller = takewhile(lambda page: page.is_reduced or (page.is_tiled and _is_halved(page, main)), following)
    # A preview may be in other colours, and so is no level.
    return [main, *(page for page in smaller if _same_shape(page, main) and _encoding(page) == _encoding(main))]


def unread_kind(tiff: TiffFile, page: TiffPage) -> str:
    """What this file is, if it is of a kind that is not read."""
    if tiff.is_dng or page.photometric in (PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW):
        return CAMERA_RAW
    if page.photometric not in _MODELS:
        return f"TIFF in {getattr(page.photometric, 'name', 'unknown')} colour"
    if page.photometric == PHOTOMETRIC.SEPARATED and page.samplesperpixel < 4:
        return "TIFF in other inks than CMYK"
    return ""


def suits_pillow(page: TiffPage) -> bool:
    """Whether Pillow either reads this page rightly or refuses it."""
    deep = isinstance(page.bitspersample, int) and page.bitspersample > 8
    return not (deep and (page.shaped[0] > 1 or page.photometric == PHOTOMETRIC.MINISWHITE))


def is_quicker_in_pillow(page: TiffPage) -> bool:
    """Its LZW decoder takes a quarter less time, but it holds the whole picture."""
    plain = (page.photometric, page.bitspersample, page.samplesperpixel, page.shaped[0]) == (PHOTOMETRIC.RGB, 8, 3, 1)
    return plain and page.compression == COMPRESSION.LZW and not page.is_subifd


def size_of(page: TiffPage) -> tuple[int, int]:
    return page.imagewidth, page.imagelength


def pixels_at_once(page: TiffPage) -> int:
    """How much of the picture reading it holds in memory."""
    if page.is_final:
        return 0
    return page.tilelength * page.tilewidth if page.is_tiled else page.rowsperstrip * page.imagewidth


def reduced_page(page: TiffPage, factor: int) -> Image.Image:
    """In L, LA, RGB, RGBA, CMYK or LAB, with each pixel the mean of `factor` x `factor` of the page's."""
    if page.compression == COMPRESSION.OJPEG:
        raise NotImplementedError("old-style JPEG")
    means = _cell_means(page, factor)
    count = _color_channels(page)
    white = _white(page, means[..., :count])
    color = _plain_color(page, means[..., :count], white)
    extras = page.extrasamples or (EXTRASAMPLE.UNASSALPHA,) * (means.shape[2] > count)
    at = next((at for at, kind in enumerate(extras) if kind != EXTRASAMPLE.UNSPECIFIED), None)
    if at is None or count + at >= means.shape[2] or color.mode not in ("L", "RGB"):
        return color
    opacity = Image.fromarray(eight_bits(means[..., count + at], white))
    multiplied = extras[at] == EXTRASAMPLE.ASSOCALPHA
    return Image.merge(color.mode + ("a" if multiplied else "A"), [*color.split(), opacity]).convert(color.mode + "A")


def _with_children(page: TiffPage) -> list[TiffPage]:
    return [page, *(child.aspage() for child in islice(page.pages or (), _MOST_PAGES))]


def _pixels(page: TiffPage) -> int:
    return page.imagewidth * page.imagelength


def _same_shape(small: TiffPage, large: TiffPage) -> bool:
    """To within the rounding of the smaller one's sides."""
    skew = abs(small.imagewidth * large.imagelength - small.imagelength * large.imagewidth)
    return skew <= 1.5 * max(size_of(large)) and _pixels(small) < _pixels(large)


def _is_halved(page: TiffPage, main: TiffPage) -> bool:
    return any(abs(page.imagewidth - main.imagewidth / 2**times) < 1 for times in range(1, 16))


def _encoding(page: TiffPage) -> tuple[object, ...]:
    return page.photometric, page.bitspersample, page.samplesperpixel, page.is_tiled or page.iccprofile


def _color_channels(page: TiffPage) -> int:
    if page.photometric == PHOTOMETRIC.SEPARATED:
        return 4
    return (
        3
        if page.photometric == PHOTOMETRIC.PALETTE or (page.photometric not in _GREYS and page.samplesperpixel > 2)
        else 1
    )


def _pieces(page: TiffPage) -> Iterator[Piece]:
    planes, _, height, width, channels = page.shaped
    if page.is_final and page.dtype and page.imagedepth == 1:
        # Often one strip holds the whole of an uncompressed scan.
        file, kind = page.parent.filehandle, np.dtype(page.parent.byteorder + page.dtype.char)
        rows = max(1, _BLOCK_BYTES // (width * channels * kind.itemsize))
        file.seek(page.dataoffsets[0])
        for plane in range(planes):
            for top in range(0, height, rows):
                shape = min(rows, height - top), width, channels
                yield (
                    plane,
                    top,
                    0,
                    np.frombuffer(file.read(shape[0] * width * channels * kind.itemsize), kind).reshape(shape),
                )
        return
    if not all(page.databytecounts) or len(page.dataoffsets) < np.prod(page.chunked):
        raise ValueError("parts are missing")
    if max(map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))) > page.parent.filehandle.size:
        raise ValueError("the file ends before the picture does")
    for samples, (plane, depth, top, left, _), _ in page.segments(maxworkers=1, buffersize=4 * _BLOCK_BYTES):
        if samples is not None and not depth and plane < planes:
            yield plane, top, left, samples[0, : height - top, : width - left]


def _summable(page: TiffPage, plane: int, samples: np.ndarray) -> np.ndarray:
    """Numbers whose mean is the mean colour, which a palette's indexes and Lab's signed bytes are not."""
    if page.photometric == PHOTOMETRIC.PALETTE and page.colormap is not None and not plane:
        colors = page.colormap.T >> 8 if page.colormap.max() > 255 else page.colormap.T
        return np.dstack([colors.astype(np.uint8)[samples[..., 0].astype(np.intp)], samples[..., 1:]])
    if page.photometric == PHOTOMETRIC.CIELAB and samples.dtype.kind in "ui":
        signed = np.isin(plane + np.arange(samples.shape[2]), (1, 2))
        unsigned = samples.astype(f"u{samples.itemsize}")
        return np.asarray(unsigned ^ (signed << 8 * samples.itemsize - 1).astype(unsigned.dtype))
    return np.nan_to_num(samples, posinf=0, neginf=0) if samples.dtype.kind == "f" else samples


def _cell_means(page: TiffPage, factor: int) -> np.ndarray:
    width, height = size_of(page)
    heights, widths = (np.diff([*range(0, side, factor), side]).astype(np.float32) for side in (height, width))
    sums: dict[int, np.ndarray] = {}
    for plane, top, left, stored in _pieces(page):
        samples = _summable(page, plane, stored)
        if plane not in sums:
            # Narrow sums are the quickest, where they cannot overflow.
            kind = np.uint16 if samples.dtype in (np.uint8, np.bool_) and factor <= 257 else np.float32
            sums[plane] = np.zeros((len(heights), len(widths) * factor, samples.shape[2]), kind)
        rows = sums[plane][:, left : left + samples.shape[1]]
        for cell in range(top // factor, -(-(top + len(samples)) // factor)):
            band = samples[max(0, cell * factor - top) : (cell + 1) * factor - top]
            rows[cell] += band[0] if len(band) == 1 else np.add.reduce(band, dtype=rows.dtype)
    means = np.dstack([_column_sums(sums[plane], factor) for plane in sorted(sums)])
    means /= np.outer(heights, widths)[..., None]
    return means


def _column_sums(rows: np.ndarray, factor: int) -> np.ndarray:
    """As a product, which is several times quicker than a sum along so short an axis."""
    height, width, channels = rows.shape
    adding = np.tile(np.eye(channels, dtype=np.float32), (factor, 1))
    sums = np.empty((height, width // factor, channels), np.float32)
    for row, total in zip(rows, sums, strict=True):
        np.matmul(row.reshape(-1, factor * channels).astype(np.float32, copy=False), adding, out=total)
    return sums


def _white(page: TiffPage, color: np.ndarray) -> float:
    if page.photometric == PHOTOMETRIC.PALETTE or not isinstance(page.bitspersample, int):
        return 255
    floating = page.dtype is not None and page.dtype.kind == "f"
    fullest, brightest = 2.0**page.bitspersample - 1, float(color.max())
    if not floating and (page.bitspersample < 16 or page.photometric not in (*_GREYS, PHOTOMETRIC.RGB)):
        return fullest
    # A scanner that fills only 10, 12 or 14 of 16 bits says so here.
    stated = float(np.max(page.tags.valueof("MaxSampleValue", 0)))
    if not floating and stated in (1023, 4095, 16383) and brightest <= stated:
        return stated
    return usual_white(brightest, floating=floating)


def _full_range(page: TiffPage, color: np.ndarray, white: float) -> np.ndarray:
    """Y from 0 to white, and Cb and Cr about 0. Video keeps a margin at both ends, and says so in a tag."""
    middle = (white + 1) / 2
    stated = np.array(page.tags.valueof("ReferenceBlackWhite", ()), float)
    zero, full = (stated[::2] / stated[1::2]).reshape(3, 2).T if stated.size == 12 else ([0, middle, middle], white)
    return np.asarray((color - zero) * [white, middle - 1, middle - 1] / np.subtract(full, zero))


def _plain_color(page: TiffPage, color: np.ndarray, white: float) -> Image.Image:
    size = color.shape[1::-1]
    if color.shape[2] == 1:
        return Image.fromarray(
            eight_bits(white - color if page.photometric == PHOTOMETRIC.MINISWHITE else color, white)[..., 0]
        )
    if page.photometric in _LABS:
        # Deep a and b run in 256ths of a unit, about the middle. Pillow takes them as signed bytes.
        levels = eight_bits(color * np.array([255 / white, *[256 / (white + 1)] * 2], np.float32))
        return Image.frombytes("LAB", size, (levels ^ np.array([0, 128, 128], np.uint8)).tobytes())
    if page.photometric == PHOTOMETRIC.YCBCR and (page.compression != COMPRESSION.JPEG or page.shaped[0] > 1):
        color = _full_range(page, color, white) @ _YCBCR_TO_RGB
    return Image.frombytes("CMYK" if color.shape[2] == 4 else "RGB", size, eight_bits(color, white).tobytes())
