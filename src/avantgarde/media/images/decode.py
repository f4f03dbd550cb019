"""Any image file in, the picture a viewer would show out: upright, in sRGB, on white, whole, at the model's size."""

import math
import threading
import warnings
from contextlib import AbstractContextManager, closing, nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from avantgarde._base.errors import AvantgardeError
from avantgarde.media.images import formats
from avantgarde.media.images.color_profiles import to_srgb
from avantgarde.media.images.progressive import without_detail
from avantgarde.media.images.samples import eight_bits, usual_white

SIDE = 224
DECODER_VERSION = 2
"""Raise this with any change to the pixels that come out, so that cached vectors are not reused."""

MOST_PIXELS = 600_000_000
# Pillow's own limit, meant for web uploads, would refuse a museum's large scans. Ours is checked below.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, 2 * MOST_PIXELS)
# So would its megabyte for a PNG's profile or notes: a printer's profile and Photoshop's history are larger.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, 64 << 20)
# Damaged EXIF costs a picture nothing, and the warning does not even name the file.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")

# Named, because among Pillow's other formats is EPS, which it hands to an outside program.
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "JPEG2000", "GIF", "BMP", "AVIF")
# Shortcuts stop at twice the final size, so that the last, good resize decides the look.
_WORKING_SIDE = 2 * SIDE
# An eighth of a JPEG is its blocks' exact means and much quicker than a quarter, so it may come somewhat closer.
_LEAST_EIGHTH = 3 * SIDE // 2
_LONGEST_SIDE = 1_000_000
_BAND_PIXELS = 4_000_000
_LARGE_PIXELS = 25_000_000
_one_large_at_a_time = threading.Lock()


class UnreadableImageError(AvantgardeError):
    """One file cannot be used. The message is the reason alone; callers know the place."""


class Picture(NamedTuple):
    square: Image.Image
    """The whole picture squeezed to SIDE x SIDE, so nothing is cropped away."""
    whole: Image.Image
    """The same in its true shape, and half as large again or more if the file is."""

    @property
    def shape(self) -> float:
        return self.whole.width / self.whole.height


class _Decoded(NamedTuple):
    small: Image.Image
    orientation: object
    profile: bytes | None


def load_picture(path: Path) -> Picture:
    try:
        # Opened here, since Pillow would map a file that it opens itself, and Windows cannot delete a mapped file.
        with path.open("rb") as file:
            small, orientation, profile = _decode(file)
    except PermissionError as error:
        raise UnreadableImageError("no permission to read the image") from error
    except OSError as error:
        raise UnreadableImageError(f"the image cannot be opened ({error.strerror})") from error
    plain = to_srgb(small, profile)
    if orientation in range(2, 9):
        plain.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(plain, in_place=True)
    return Picture(plain.resize((SIDE, SIDE), Image.Resampling.BICUBIC), plain)


def _decode(file: BinaryIO) -> _Decoded:
    name = formats.format_of(head := file.read(formats.HEAD_BYTES))
    if name and not formats.is_read(name):
        raise UnreadableImageError(formats.why_not_read(name))
    try:
        return _from_tiff(file) if name == formats.TIFF else _from_pillow(file)
    except (UnreadableImageError, MemoryError):
        raise
    except UnidentifiedImageError as error:
        if name == formats.JPEG and formats.is_deep_jpeg(file):
            raise UnreadableImageError(formats.why_not_read("JPEG of more than 8 bits")) from error
        reason = (
            f"the image is damaged or cut short ({name} with a broken header)" if name else formats.why_no_image(head)
        )
        raise UnreadableImageError(reason) from error
    # Decoders meet a damaged file with many kinds of error.
    except Exception as error:
        raise UnreadableImageError(f"the image is damaged or cut short ({error})") from error


def _from_tiff(file: BinaryIO) -> _Decoded:
    # Slow to import, and most collections are JPEGs.
    from tifffile import TiffFile

    from avantgarde.media.images import tiff

    main = None
    try:
        with TiffFile(file, offset=0) as opened:
            main, *levels = tiff.versions(opened)
            if kind := tiff.unread_kind(opened, main):
                raise UnreadableImageError(formats.why_not_read(kind))
            large_enough = (level for level in levels if min(tiff.size_of(level)) >= _WORKING_SIDE)
            page = min([main, *large_enough], key=tiff.size_of)
            size = tiff.size_of(page)
            if not (page is main and tiff.is_quicker_in_pillow(page) and math.prod(size) <= _LARGE_PIXELS):
                with _turn(size, tiff.pixels_at_once(page)):
                    small = tiff.reduced_page(page, _reduction(size))
                return _Decoded(small, main.tags.valueof("Orientation"), page.iccprofile or main.iccprofile)
    except (UnreadableImageError, MemoryError):
        raise
    # Pillow's libtiff reads some old compressions that tifffile does not, and forgives more in a file's structure.
    except Exception:
        if main is not None and (main.is_subifd or not tiff.suits_pillow(main)):
            raise
    return _from_pillow(file, 0 if main is None else main.index)


def _from_pillow(file: BinaryIO, frame: int = 0) -> _Decoded:
    with closing(_open(file)) as image:
        image.seek(frame)
        with _turn(image.size, math.prod(image.size)):
            small = _reduced(_loaded(image, file))
            # Asked after loading, since Pillow turns a TIFF upright as it loads and then drops the tag.
            decoded = _Decoded(small, _orientation(image), image.info.get("icc_profile"))
            # The pixels must be gone before the next large image has its turn.
            image.close()
    return decoded


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    # Viewers show a picture whose EXIF is damaged, in whatever way, as it is stored.
    except Exception:
        return None


def _turn(size: tuple[int, int], pixels_at_once: int) -> AbstractContextManager[object]:
    """Large images are decoded one at a time, which bounds memory however many threads there are."""
    if (pixels := math.prod(size)) > MOST_PIXELS:
        raise UnreadableImageError(
            f"the image has {pixels // 10**6:,} megapixels, over the limit of {MOST_PIXELS // 10**6}; save it smaller"
        )
    if min(size) < 1 or max(size) > _LONGEST_SIDE or pixels_at_once > MOST_PIXELS:
        raise UnreadableImageError("the image is damaged (its header gives an impossible size)")
    return _one_large_at_a_time if pixels_at_once > _LARGE_PIXELS else nullcontext()


def _open(file: BinaryIO) -> Image.Image:
    try:
        return Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise UnreadableImageError(f"the image is over the limit of {MOST_PIXELS // 10**6} megapixels") from error


def _loaded(image: Image.Image, file: BinaryIO) -> Image.Image:
    """Decode, at a reduced size where the format can."""
    eighth = min(image.size) >= 8 * _LEAST_EIGHTH
    if eighth and image.info.get("progressive"):
        file.seek(0)
        image = _open(BytesIO(without_detail(file.read())))
    image.draft(None, (_LEAST_EIGHTH,) * 2 if eighth else (_WORKING_SIDE,) * 2)
    if image.format == "JPEG2000":
        for halvings in range(int(math.log2(max(1, min(image.size) / _WORKING_SIDE))), 0, -1):
            # A file may hold fewer levels than this, which shows only as a failure to decode.
            try:
                with _open(file) as smaller:
                    # Pillow rounds the reduced size to nearest and the codec rounds it up, so start from a multiple.
                    smaller._size = tuple(-(-side >> halvings) << halvings for side in image.size)  # type: ignore[assignment]
                    smaller.reduce = halvings  # type: ignore[method-assign,assignment]
                    return smaller.copy()
            except OSError:
                continue
    image.load()
    return image


def _reduction(size: tuple[int, int]) -> int:
    return max(1, min(size) // _WORKING_SIDE)


def _reduced(image: Image.Image) -> Image.Image:
    """A small 8-bit copy, made band by band so that a huge scan is never held twice."""
    factor = _reduction(image.size)
    rows = factor * max(1, _BAND_PIXELS // (image.width * factor))
    white = (
        usual_white(float(np.nanmax(np.asarray(image))), floating=image.mode == "F") if image.mode[0] in "IF" else None
    )
    small = None
    for top in range(0, image.height, rows):
        band = _plain_mode(image.crop((0, top, image.width, min(top + rows, image.height))), white)
        band = band.reduce(factor) if factor > 1 else band
        if band.height * factor >= image.height:
            return band
        small = small or Image.new(band.mode, (band.width, math.ceil(image.height / factor)))
        small.paste(band, (0, top // factor))
    assert small is not None
    return small


def _plain_mode(band: Image.Image, white: float | None) -> Image.Image:
    if white is not None:
        return Image.fromarray(eight_bits(np.array(band), white))
    if band.has_transparency_data:
        return band.convert("LA" if band.mode in ("1", "L", "LA") else "RGBA")
    if band.mode in ("L", "RGB", "CMYK", "LAB"):
        return band
    return band.convert("L" if band.mode == "1" else "RGB")
