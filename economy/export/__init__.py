"""Snapshot -> constants with a tree of types -> the files of each target, which the game compiles against."""

from economy.export.field_names import field_name
from economy.export.files import ExportBlocked, export_files, files_of, zipped
from economy.export.json_data import DATA_FILE, data_file, data_hash

__all__ = [
    "DATA_FILE",
    "ExportBlocked",
    "data_file",
    "data_hash",
    "export_files",
    "field_name",
    "files_of",
    "zipped",
]
