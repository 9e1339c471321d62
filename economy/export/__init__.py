"""Snapshot -> constants with a tree of types -> the files of each target, which the game compiles against."""

from economy.export.constants import FORMAT_VERSION, field_name
from economy.export.files import FILES, ExportBlocked, export_files, zipped
from economy.export.json_data import DATA_FILE, data_file, data_hash

__all__ = [
    "DATA_FILE",
    "FILES",
    "FORMAT_VERSION",
    "ExportBlocked",
    "data_file",
    "data_hash",
    "export_files",
    "field_name",
    "zipped",
]
