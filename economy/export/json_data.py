"""The JSON target: the constants' values."""

from economy.export.json_text import literal
from economy.export.target import Export, File
from economy.text.messages import Message

DATA_FILE = "shop-data.json"


def _write(export: Export) -> str:
    members = ",\n".join(f"{literal(constant.name)}: {constant.json}" for constant in export.constants)
    return "{\n  " + members.replace("\n", "\n  ") + "\n}\n"


FILES = (File(DATA_FILE, Message("The data."), _write),)
