"""What a draft's history says about a file: the importer's earlier imports, and the columns that are gone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from economy.changes.diff import RowChange
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Wording


@dataclass(frozen=True)
class FormerColumn:
    """A name that a custom column no longer has."""

    name: str
    # None when the column is deleted.
    renamed_to: str | None
    revision: int
    who: Wording
    # It went with the change that had made it, so nobody has decided against the column itself.
    undone: bool

    @property
    def message(self) -> Message:
        if self.renamed_to:
            return Message(
                "The column “{name}” is now called “{now}”. Map the header to that, or its cells are not imported.",
                name=self.name,
                now=self.renamed_to,
            )
        return Message(
            "The column “{name}” was deleted in r{revision} by {who}, so its cells are not imported.",
            name=self.name,
            revision=self.revision,
            who=self.who,
        )


@dataclass(frozen=True)
class Past:
    # What the importer's workbooks have changed since this one was downloaded, oldest first.
    # Custom columns go by their present names.
    own_imports: Sequence[RowChange] = ()
    # Those of them that came from this download, or from a copy of it.
    same_download: Sequence[RowChange] = ()
    # By table, then by name.
    former_columns: Mapping[str, Mapping[str, FormerColumn]] = field(default_factory=dict)
    # For a download that overwrites: the draft as it was then, which tells the computed cells that were typed over.
    downloaded: Snapshot | None = None
