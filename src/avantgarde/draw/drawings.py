"""Saving either kind of drawing: a Matplotlib plot or a Pillow sheet."""

import base64
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from PIL import Image

from avantgarde._base.errors import AvantgardeError

if TYPE_CHECKING:
    from avantgarde.draw.figures import Plot

Drawing: TypeAlias = "Plot | Image.Image"


def format_for(drawing: Drawing, path: Path) -> str:
    formats = ("png", "jpg", "jpeg") if isinstance(drawing, Image.Image) else ("png", "svg", "pdf")
    if (kind := path.suffix.lower().removeprefix(".")) not in formats:
        raise AvantgardeError(f"{path} must end in one of .{', .'.join(formats)}, which chooses the format.")
    return kind


def pixels_of(drawing: Drawing) -> Image.Image:
    return drawing if isinstance(drawing, Image.Image) else drawing.pixels()


def write_drawing(drawing: Drawing, file: Path | BytesIO, kind: str = "png") -> None:
    if isinstance(drawing, Image.Image):
        resolution = {"dpi": drawing.info["dpi"]} if "dpi" in drawing.info else {}
        drawing.save(file, "png" if kind == "png" else "jpeg", compress_level=1, quality=92, **resolution)
    else:
        drawing.write(file, kind)


def drawing_html(drawing: Drawing) -> str:
    encoded, kind = BytesIO(), "jpeg" if isinstance(drawing, Image.Image) else "png"
    write_drawing(drawing, encoded, kind)
    return f'<img alt="" width="900" src="data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}">'
