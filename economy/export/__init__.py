"""Snapshot -> the files that the game compiles against."""

from economy.export.constants import FORMAT_VERSION, field_name
from economy.export.files import DATA_FILE, FILE_NAMES, ExportBlocked, export_files, zipped

__all__ = ["DATA_FILE", "FILE_NAMES", "FORMAT_VERSION", "ExportBlocked", "export_files", "field_name", "zipped"]
