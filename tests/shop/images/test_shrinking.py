"""Which files are taken, and what is stored of them."""

import io
import random
from pathlib import PurePosixPath

import pytest
from PIL import Image

from shop.images.dropped import members_of_file, read_images
from shop.images.shrinking import BadImage, shrunk
from shop.sheets.folders import Member
from tests.shop.images.files import colour_of, picture, zip_of


def opened(content):
    return Image.open(io.BytesIO(content))


def members(files):
    return {PurePosixPath(name): Member(len(content), lambda c=content: c) for name, content in files.items()}


@pytest.mark.parametrize(("kind", "stored"), [("PNG", "PNG"), ("JPEG", "JPEG"), ("WEBP", "PNG")])
def test_an_image_is_made_small_and_keeps_its_shape(kind, stored):
    image = shrunk("misnamed.gif", picture(size=(2048, 1024), kind=kind))
    assert (opened(image.content).format, opened(image.content).size) == (stored, (512, 256))
    assert opened(image.thumbnail).size == (128, 64)
    assert image.path.endswith(".png" if stored == "PNG" else ".jpg")


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (picture((255, 0, 0, 100), mode="RGBA"), (255, 0, 0, 100)),
        (picture(0, mode="P", transparency=0), (0, 0, 0, 0)),
        (picture(0x8000, mode="I;16"), (128, 128, 128, 255)),
        (picture((0, 0, 0, 0), mode="CMYK", kind="JPEG"), (255, 255, 255, 255)),
    ],
    ids=["alpha", "palette", "16 bits", "CMYK"],
)
def test_colours_and_transparency_stay(content, colour):
    assert colour_of(shrunk("a", content).content) == colour


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "secret"})
    content = shrunk("a", picture(size=(40, 20), kind="JPEG", exif=exif, comment="secret") + b"secret").content
    assert opened(content).size == (20, 40)
    assert b"secret" not in content


def test_the_same_pixels_have_one_name_and_an_exported_file_keeps_its_own():
    assert (
        shrunk("a", picture(compress_level=0)).path == shrunk("b", picture()).path != shrunk("a", picture("blue")).path
    )
    Image.effect_noise((64, 64), 60).save(noise := io.BytesIO(), "JPEG")
    first = shrunk("a", noise.getvalue())
    assert shrunk(first.path.removeprefix("images/"), first.content).path == first.path


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (picture(kind="GIF"), "not a PNG"),
        (picture(size=(300, 300))[:-200], "damaged"),
        (picture(0, (4097, 1), mode="1"), "4,096 pixels"),
        (picture(0, (14000, 14000), mode="1"), "4,096 pixels"),
        (picture() + bytes(10 * 2**20), "10 MB"),
    ],
    ids=["empty", "svg", "gif", "cut", "wide", "vast", "heavy"],
)
def test_anything_else_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadImage) as refused:
        shrunk("a.png", content)
    assert cause in str(refused.value.message)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "ZIP"])
def test_a_spoilt_file_is_refused_or_read_and_never_raises_anything_else(kind):
    whole = zip_of({"a.png": picture()}) if kind == "ZIP" else picture(size=(20, 20), kind=kind)
    draw, refusals = random.Random(1), 0
    for _ in range(300):
        spoilt = bytearray(whole)
        spoilt[draw.randrange(len(whole))] = draw.randrange(256)
        try:
            (file,) = members({f"a.{kind}": bytes(spoilt)}).items()
            refusals += len(read_images(members_of_file(*file)).refused)
        except BadImage:
            refusals += 1
    assert refusals


@pytest.mark.parametrize(
    ("count", "size", "cause"), [(2001, (1, 1), "2,000 files"), (36, (4096, 4096), "600 million pixels")]
)
def test_too_much_at_once_is_refused_before_any_is_shrunk(count, size, cause, monkeypatch):
    monkeypatch.setattr("shop.images.dropped.shrunk", None)
    with pytest.raises(BadImage) as refused:
        read_images(members(dict.fromkeys((f"{at}.png" for at in range(count)), picture(0, size, mode="1"))))
    assert cause in str(refused.value.message)


def test_what_tools_leave_beside_images_is_passed_over():
    dropped = read_images(members({"a.png": picture(), "a.png.meta": b"x", "__MACOSX/._a.png": b"x", "b.psd": b"x"}))
    assert ([*dropped.images], [*dropped.refused]) == (["a.png"], ["b.psd"])
