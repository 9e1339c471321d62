"""From a file that someone brings to a small PNG or JPEG that holds nothing but the picture."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageOps, UnidentifiedImageError

from economy.tables.column_types.images import image_path
from economy.text.messages import Explained, Message

MOST_MEGABYTES = 10
LONGEST_SIDE = 4096
STORED_SIDE = 512
_THUMBNAIL_SIDE = 128
# Pillow is never asked to read any other.
_FORMATS = ("PNG", "JPEG", "WEBP")


class BadImage(Explained):
    """Why a file, or all that came together, is refused."""


@dataclass(frozen=True)
class Shrunk:
    path: str
    content: bytes
    # A WebP, for the grid and for lists.
    thumbnail: bytes


def require_light(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise BadImage(Message("The image is over {limit} MB. Save it smaller.", limit=MOST_MEGABYTES))


def pixels_in(content: bytes) -> int:
    """Reads only the header. Raises BadImage."""
    with _opened(content) as image:
        return image.width * image.height


def shrunk(name: str, content: bytes) -> Shrunk:
    """Raises BadImage. A WebP becomes a PNG, because Unity cannot read it."""
    with _opened(content) as image:
        ending = "png" if image.format in ("PNG", "WEBP") else "jpg"
        # An exported file that comes back keeps its bytes, and so the name by which cells know it.
        is_ours = image.format != "WEBP" and image_path(content, ending).endswith(f"/{name}")
        is_ours = is_ours and max(image.size) <= STORED_SIDE
        small = _small(image, "RGBA" if ending == "png" else "RGB")
        if not is_ours:
            content = _saved(small, "PNG") if ending == "png" else _saved(small, "JPEG", quality=90)
        small.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
        return Shrunk(image_path(content, ending), content, _saved(small, "WEBP", quality=90, method=0))


def _small(image: Image.Image, mode: str) -> Image.Image:
    image.draft(None, (STORED_SIDE, STORED_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256)  # Converting would clip 16 bits to white.
    small = image.convert(mode)
    small.thumbnail((STORED_SIDE, STORED_SIDE), Image.Resampling.LANCZOS)
    small.info.clear()
    return small


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    require_light(len(content))
    too_large = Message("The image is over {limit:,} pixels wide or high. Save it smaller.", limit=LONGEST_SIDE)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of sizes that are refused below.
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
        with image:
            if max(image.size) > LONGEST_SIDE:
                raise BadImage(too_large)
            yield image
    except Image.DecompressionBombError:
        raise BadImage(too_large) from None
    except UnidentifiedImageError:
        raise BadImage(Message("It is not a PNG, JPEG or WebP image. Save it as one of those.")) from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error):
        raise BadImage(Message("The image is damaged or cut short. Save it again.")) from None
