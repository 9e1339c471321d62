"""Image files for tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image


def picture(colour="red", size=(8, 8), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def zip_of(files):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def colour_of(content):
    return Image.open(io.BytesIO(content)).convert("RGBA").getpixel((0, 0))
