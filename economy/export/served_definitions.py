"""The definitions that a channel serves beside its bundle: the exported part of its tables, as `pull` needs them."""

import json
from dataclasses import dataclass, replace
from typing import Any
from zoneinfo import ZoneInfo

from economy.export.exported_part import exported_part
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_document, to_document

_VERSION = 1


class FromLaterVersion(Exception):
    """It names what this version does not know. Files that were written without that would be wrong."""


@dataclass(frozen=True)
class Definitions:
    snapshot: Snapshot
    # Of the shop-data.json that they belong to.
    data_hash: str


def write_definitions(snapshot: Snapshot, data_hash: str) -> bytes:
    part = exported_part(snapshot)
    document = {
        "definitionsVersion": _VERSION,
        "dataSha256": data_hash,
        "timeZone": snapshot.declared.time_zone,
        "forClient": snapshot.schema.for_client,
        "workedOut": part.declared.worked_out,
        "tables": to_document(part),
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def read_definitions(declared: Schema, document: Any) -> Definitions:
    """Raises FromLaterVersion, or ValueError for any other JSON."""
    try:
        if document["definitionsVersion"] != _VERSION:
            raise FromLaterVersion(f"definitionsVersion {document['definitionsVersion']}")
        declared = replace(declared, time_zone=ZoneInfo(document["timeZone"]).key, worked_out=document["workedOut"])
        snapshot = from_document(replace(declared, for_client=document["forClient"]), document["tables"])
        for name, stored in document["tables"].items():
            if name not in snapshot.tables:
                raise FromLaterVersion(f"the table {name}")
            if unknown := [field for field in stored["fields"] if field not in snapshot.tables[name].field_names]:
                raise FromLaterVersion(f"the column {name}.{unknown[0]}")
        return Definitions(snapshot, str(document["dataSha256"]))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(error) from error
