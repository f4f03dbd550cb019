"""Every TIFF gives the picture that a PNG of it gives."""

import numpy as np
import pytest
import tifffile
from helpers.collections import painting
from PIL import Image

from avantgarde.media.images.decode import UnreadableImageError, load_picture

COLOR = painting(3, (1010, 903))
GREY = COLOR.convert("L")
RGB, TONES = np.asarray(COLOR), np.asarray(GREY)
RGB16, TONES16 = RGB.astype(np.uint16) * 257, TONES.astype(np.uint16) * 257
OTHER = np.asarray(painting(4, COLOR.size))
INKS = np.asarray(COLOR.convert("CMYK"))
YCBCR = np.asarray(COLOR.convert("YCbCr"))
VIDEO = np.rint(YCBCR * [219 / 255, 112 / 127, 112 / 127] + [16, 15.1, 15.1]).astype(np.uint8)
MARGINS = (16, 1, 235, 1, *(128, 1, 240, 1) * 2)
LAB = np.frombuffer(COLOR.convert("LAB").tobytes(), np.uint8).reshape(RGB.shape)
LAB16 = LAB.astype(np.uint16) * np.array([257, 256, 256], np.uint16)
PALETTE = COLOR.quantize(200)
COLORMAP = np.resize(PALETTE.getpalette(), (256, 3)).T.astype(np.uint16)
LINES = GREY.point(lambda tone: 255 * (tone > 120))
OPACITY = np.broadcast_to(np.linspace(0, 1, COLOR.width)[:, None], (COLOR.height, COLOR.width, 1))
FADED = Image.fromarray(np.rint(RGB * OPACITY + 255 * (1 - OPACITY)).astype(np.uint8))


def planes(samples):
    return {"data": np.moveaxis(samples, -1, 0), "planarconfig": "separate"}


def with_extra(color, extra, kind):
    return {"data": np.dstack([color, extra]).astype(np.uint16), "extrasamples": [kind], "planarconfig": "contig"}


def shrunk(samples, times):
    return np.asarray(Image.fromarray(samples).reduce(times))


ONE_PAGE = {
    "planes": (COLOR, "rgb", planes(RGB)),
    "deep planes in LZW": (COLOR, "rgb", planes(RGB16) | {"compression": "lzw", "predictor": True}),
    "deep planes, big-endian": (COLOR, "rgb", planes(RGB16) | {"byteorder": ">"}),
    "planes in tiles": (COLOR, "rgb", planes(RGB16) | {"tile": (128, 256)}),
    "LZW in one strip": (COLOR, "rgb", {"data": RGB, "compression": "lzw", "predictor": True, "rowsperstrip": 903}),
    "LZW in tiles": (COLOR, "rgb", {"data": RGB, "compression": "lzw", "predictor": True, "tile": (128, 256)}),
    "deep LZW, big-endian": (
        COLOR,
        "rgb",
        {"data": RGB16 & 0xFF80, "compression": "lzw", "predictor": True, "byteorder": ">"},
    ),
    "inks in LZW": (COLOR, "separated", {"data": INKS, "compression": "lzw", "predictor": True, "rowsperstrip": 1}),
    "ZIP with a predictor": (COLOR, "rgb", {"data": RGB, "compression": "zlib", "predictor": True, "tile": (128, 256)}),
    "BigTIFF in ZIP": (COLOR, "rgb", {"data": RGB16, "bigtiff": True, "byteorder": ">", "compression": "zlib"}),
    "strips of one row": (COLOR, "rgb", {"data": RGB, "rowsperstrip": 1, "compression": "packbits"}),
    "JPEG tiles": (COLOR, "rgb", {"data": RGB, "tile": (256, 256), "compression": "jpeg"}),
    "12 bits packed": (COLOR, "rgb", {"data": RGB16 >> 4, "bitspersample": 12}),
    "12 bits of 16": (COLOR, "rgb", {"data": RGB16 >> 4, "extratags": [(281, "H", 3, (4095,) * 3)]}),
    "32 bits": (COLOR, "rgb", {"data": RGB16.astype(np.uint32) * 65537}),
    "float in LZW": (COLOR, "rgb", {"data": RGB / np.float32(255), "compression": "lzw"}),
    "float with a predictor": (COLOR, "rgb", {"data": RGB / np.float32(255), "compression": "zlib", "predictor": 3}),
    "half floats in planes": (COLOR, "rgb", planes((RGB / 255).astype(np.float16))),
    "an infrared channel": (COLOR, "rgb", with_extra(RGB16, TONES16, "unspecified")),
    "alpha": (FADED, "rgb", with_extra(RGB16, 65535 * OPACITY, "unassalpha")),
    "multiplied alpha": (FADED, "rgb", with_extra(RGB16 * OPACITY, 65535 * OPACITY, "assocalpha")),
    "grey with alpha": (FADED.convert("L"), "minisblack", with_extra(TONES16, 65535 * OPACITY, "unassalpha")),
    "white is zero": (GREY, "miniswhite", {"data": ~TONES}),
    "deep white is zero": (GREY, "miniswhite", {"data": ~TONES16, "byteorder": ">"}),
    "float white is zero": (GREY, "miniswhite", {"data": 1 - TONES / 255}),
    "4 bits": (Image.fromarray(TONES // 16 * 17), "minisblack", {"data": TONES // 16, "bitspersample": 4}),
    "1 bit": (LINES, "miniswhite", {"data": TONES <= 120}),
    "palette": (PALETTE, "palette", {"data": np.asarray(PALETTE), "colormap": COLORMAP * 257}),
    "palette of 8 bits": (PALETTE, "palette", {"data": np.asarray(PALETTE), "colormap": COLORMAP}),
    "deep inks in planes": (COLOR, "separated", planes(INKS.astype(np.uint16) * 257)),
    "YCbCr": (COLOR, "ycbcr", {"data": YCBCR, "subsampling": (1, 1)}),
    "YCbCr for video": (COLOR, "ycbcr", {"data": VIDEO, "subsampling": (1, 1), "extratags": [(532, "2I", 6, MARGINS)]}),
    "Lab in planes": (COLOR, "cielab", planes(LAB)),
    "deep Lab": (COLOR, "cielab", {"data": LAB16, "byteorder": ">"}),
    "deep ICC Lab": (COLOR, "icclab", {"data": LAB16 ^ np.array([0, 32768, 32768], np.uint16)}),
}
REDUCED, TILED = {"subfiletype": 1}, {"tile": (128, 128)}
SEVERAL_PAGES = {
    "preview first": [(shrunk(OTHER, 2), REDUCED), (RGB, {})],
    "preview first, in LZW": [(shrunk(OTHER, 2), REDUCED), (RGB, {"compression": "lzw"})],
    "unmarked thumbnail first": [(shrunk(OTHER, 8), {}), (RGB, {})],
    "picture beneath its preview": [(shrunk(OTHER, 8), REDUCED | {"subifds": 1}), (RGB, {})],
    "front and back": [(RGB, {}), (OTHER, {})],
    "front, and a larger back": [(RGB, {}), (OTHER.repeat(2, 0).repeat(2, 1), {})],
    "front, and a back with levels": [
        (RGB.repeat(2, 0).repeat(2, 1), TILED),
        (OTHER.repeat(2, 0).repeat(2, 1), TILED),
        (OTHER, TILED | REDUCED),
    ],
    # In these the full size is another picture, which shows that the level was read in its place.
    "pyramid": [(OTHER, TILED), (shrunk(RGB, 2), TILED | REDUCED), (shrunk(OTHER, 4), TILED | REDUCED)],
    "unmarked pyramid": [(OTHER, TILED), (shrunk(RGB, 2), TILED)],
    "pyramid beneath": [(OTHER, {"subifds": 2}), (shrunk(RGB, 2), REDUCED), (shrunk(OTHER, 4), REDUCED)],
}


def assert_shows(path, expected):
    expected.save(path.with_suffix(".png"), compress_level=0)
    found, wanted = (np.asarray(load_picture(each).square, float) for each in (path, path.with_suffix(".png")))
    assert np.abs(found - wanted).mean() < 1.2


@pytest.mark.parametrize("name", ONE_PAGE)
def test_layouts_and_colour_models(tmp_path, name):
    expected, photometric, options = ONE_PAGE[name]
    tifffile.imwrite(tmp_path / "no suffix", photometric=photometric, **options)
    assert_shows(tmp_path / "no suffix", expected)


@pytest.mark.parametrize("name", SEVERAL_PAGES)
def test_previews_pages_and_pyramids(tmp_path, name):
    with tifffile.TiffWriter(tmp_path / "scan.tif") as writer:
        for samples, options in SEVERAL_PAGES[name]:
            writer.write(samples, metadata=None, **options)
    assert_shows(tmp_path / "scan.tif", COLOR)


@pytest.mark.parametrize(
    ("mode", "compression"),
    [("1", "group4"), ("1", "group3"), ("P", "tiff_lzw"), *((mode, "jpeg") for mode in ("L", "RGB", "YCbCr", "CMYK"))],
)
def test_as_libtiff_writes_them(tmp_path, mode, compression):
    image = {"1": LINES, "P": PALETTE}.get(mode, COLOR).convert(mode)
    image.save(tmp_path / "scan.tif", compression=compression, **({"quality": 98} if compression == "jpeg" else {}))
    assert_shows(tmp_path / "scan.tif", image.convert("RGB"))


def test_a_strip_whose_length_is_overstated_is_still_read(tmp_path):
    tifffile.imwrite(tmp_path / "scan.tif", RGB)
    with tifffile.TiffFile(tmp_path / "scan.tif", mode="r+") as tiff:
        tiff.pages.first.tags["StripByteCounts"].overwrite(RGB.size + 4000)
    assert_shows(tmp_path / "scan.tif", COLOR)


@pytest.mark.parametrize("name", ["deep planes, big-endian", "planes in tiles", "JPEG tiles", "float in LZW"])
def test_one_cut_short_is_refused(tmp_path, name):
    _, photometric, options = ONE_PAGE[name]
    tifffile.imwrite(path := tmp_path / "scan.tif", photometric=photometric, **options)
    path.write_bytes(path.read_bytes()[:-2000])
    with pytest.raises(UnreadableImageError, match="cut short"):
        load_picture(path)


@pytest.mark.parametrize(
    ("tag", "value"), [("TileWidth", 3_000_000_000), ("ImageLength", 0), ("ImageLength", 2_000_000)]
)
def test_a_damaged_size_cannot_ask_for_all_the_memory(tmp_path, tag, value):
    tifffile.imwrite(tmp_path / "scan.tif", RGB16[:32, :32], tile=(16, 16), compression="zlib", metadata=None)
    with tifffile.TiffFile(tmp_path / "scan.tif", mode="r+") as tiff:
        tiff.pages.first.tags[tag].overwrite(value)
    with pytest.raises(UnreadableImageError, match="impossible size"):
        load_picture(tmp_path / "scan.tif")


def test_camera_raw_is_not_taken_for_its_preview(tmp_path):
    with tifffile.TiffWriter(tmp_path / "shot.nef") as writer:
        writer.write(shrunk(RGB, 8), subifds=1, **REDUCED)
        writer.write(TONES16, photometric="cfa")
    with pytest.raises(UnreadableImageError, match="format not read: camera raw"):
        load_picture(tmp_path / "shot.nef")
