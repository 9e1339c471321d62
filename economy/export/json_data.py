"""The JSON target: the constants' values."""

from collections.abc import Iterable
from hashlib import sha256

from economy.export.constants import Constant
from economy.export.contents import constants_of
from economy.export.json_text import laid_out, literal
from economy.export.target import File
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

DATA_FILE = "shop-data.json"


def data_file(snapshot: Snapshot) -> bytes:
    """Alone, and whatever the rules find. It is not kept, because joining the cached tables is quick."""
    return _joined(constants_of(snapshot))


@cached
def data_hash(snapshot: Snapshot) -> str:
    return sha256(data_file(snapshot)).hexdigest()


def _joined(constants: Iterable[Constant]) -> bytes:
    pieces: list[bytes] = []
    for constant in constants:
        pieces += [b"," if pieces else b"{", f"\n  {literal(constant.name)}: ".encode()]
        pieces += laid_out(constant.value, indent=b"  ")
    return b"".join([*pieces, b"\n}\n"])


FILES = (File(DATA_FILE, Message("The data."), lambda export: _joined(export.constants).decode()),)
