"""An image, named by its content. So a cell is all that history, merges and releases need to keep."""

import re
from hashlib import sha256

from economy.tables import data_types
from economy.tables.column_types.base import ColumnType, Ids
from economy.tables.values import Choice, clean_text
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue, DecimalMark

IMAGE_FOLDER = "images/"
# A cell's value is the file's path in the export too.
IMAGE_PATH = re.compile(rf"{IMAGE_FOLDER}[0-9a-f]{{20}}\.(?:png|jpg)")


def image_path(content: bytes, ending: str) -> str:
    return f"{IMAGE_FOLDER}{sha256(content).hexdigest()[:20]}.{ending}"


def is_content_of(path: str, content: bytes) -> bool:
    return path == image_path(content, path.rpartition(".")[2])


class ImageType(ColumnType):
    called = Choice("image", Message("Image"), ("이미지",))
    # In a team's sheet, “image” stands over the names of their own files, which are text.
    type_words = "storedimage"
    is_image = True

    def parse(self, raw: object, mark: DecimalMark) -> str:
        if not IMAGE_PATH.fullmatch(path := (text := clean_text(raw)).lower()):
            message = Message(
                "“{value}” is not a stored image. Drop the image’s file on the row, or copy another image cell.",
                value=excerpt(text),
            )
            raise BadValue(message)
        return path

    def data_type(self, ids: Ids) -> data_types.DataType:
        return data_types.Text()
