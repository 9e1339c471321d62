"""The images target. It writes their list, and whoever hands an export out adds the files that are on it."""

import json
from collections.abc import Mapping

from economy.export.json_data import data_file
from economy.export.target import Export, File
from economy.tables.caching import cached
from economy.tables.column_types.images import IMAGE_PATH
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

IMAGE_LIST = "shop-images.json"


@cached
def exported_images(snapshot: Snapshot) -> frozenset[str]:
    """Read from the data, which leaves out what is withheld and holds what an event puts in a cell."""
    return frozenset(IMAGE_PATH.findall(data_file(snapshot).decode()))


def listed_images(files: Mapping[str, bytes]) -> list[str]:
    return IMAGE_PATH.findall(files.get(IMAGE_LIST, b"").decode(errors="replace"))


def _write(export: Export) -> str:
    return json.dumps(sorted(exported_images(export.snapshot)), indent=2) + "\n"


FILES = (File(IMAGE_LIST, Message("The paths of the images. The zip has them in the folder images."), _write),)
