"""What is sent and answered, as the OpenAPI page shows it."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictInt, StrictStr

# docs/scripts.md states them.
MOST_EDITS = 10_000
MOST_ROWS = 10_000
MOST_LISTED = 1000
_BASE_REVISION = "Refuse with 409 unless the draft is at this revision."


class Refusal(Schema):
    detail: str


class Game(Schema):
    slug: str
    name: str
    role: Literal["viewer", "designer", "publisher", "admin"]
    drafts: list[str]


class Games(Schema):
    user: str
    games: list[Game]


class Column(Schema):
    name: str
    title: str
    type: str
    references: str | None


class Table(Schema):
    name: str
    title: str
    own: bool
    key: list[str]
    columns: list[Column]


class Tables(Schema):
    revision: int
    tables: list[Table]


class Row(Schema):
    uid: str = Field(description="Stays the same when the row is renamed.")
    key: str = Field(description="A key of several columns is joined by `/`.")
    values: dict[str, Any]
    overrides: list[str] = Field(description="The computed columns whose cell was typed over.")


class Rows(Schema):
    revision: int
    total: int
    next: str | None = Field(description="The address of the following rows, at the same revision.")
    rows: list[Row]


class Finding(Schema):
    code: str
    severity: Literal["error", "warning"]
    table: str
    key: str | None
    column: str | None
    message: str
    accepted: bool


class Findings(Schema):
    revision: int
    errors: int
    warnings: int
    findings: list[Finding]


class _Sent(BaseModel):
    # A misspelt `dry_run` must not save.
    model_config = ConfigDict(extra="forbid")


class Edit(_Sent):
    op: Literal["add", "update", "delete"]
    table: str
    key: StrictStr | StrictInt | None = Field(
        None, description="The row to update or delete, as it is before the request."
    )
    uid: str | None = Field(None, description="In place of `key`.")
    values: dict[str, Any] = Field({}, description="By column name or title, as JSON or as a designer types them.")


class Saving(_Sent):
    base_revision: int | None = Field(None, ge=0, description=_BASE_REVISION)
    dry_run: bool = Field(False, description="Answer as if it were saved, and save nothing.")
    reason: str = Field("", description="For History.")
    request_id: str = Field("", max_length=200, description="A request that repeats it is not saved again.")


class Edits(Saving):
    edits: list[Edit] = Field(max_length=MOST_EDITS)

    model_config = ConfigDict(
        json_schema_extra={
            "example": {
                "dry_run": True,
                "edits": [{"op": "update", "table": "heroes", "key": "knight", "values": {"attack": 25}}],
            }
        }
    )


class Importing(Saving):
    # Without an example, Swagger's form would fill in 0, and it sends a field that is left empty.
    base_revision: Annotated[int | None, BeforeValidator(lambda given: None if given == "" else given)] = Field(
        None, ge=0, description=_BASE_REVISION, json_schema_extra={"example": ""}
    )
    table: str = Field("", description="Without it, each sheet or file goes to the table of its name.")
    sheet: str = Field("", description="Of a workbook, for `table`.")
    encoding: str = Field("", description="Without it, UTF-8, CP949 or UTF-16, whichever fits.")
    replace: bool = Field(False, description="Also delete the rows that the file lacks.")
    overwrite: bool = Field(False, description="Read an exported workbook as an ordinary file.")
    new_tables: bool = Field(False, description="Make a table of each sheet that is none yet.")
    new_columns: bool = Field(False, description="Make a column of each header that is none yet.")
    widen_types: bool = Field(False, description="Give an own table's column a type that fits.")


class Change(Schema):
    table: str
    key: str
    column: str | None = Field(description="`null` for a whole row, which is then the value.")
    before: Any
    after: Any


class Outcome(Schema):
    saved: bool = Field(description="False for a dry run, and when nothing differs.")
    revision: int = Field(description="The one that it made or, if it made none, the one that it was tried on.")
    change_count: int
    changes: list[Change] = Field(description=f"The first {MOST_LISTED:,}, with what formulas made of them.")
    errors: int = Field(description="How many the draft has with these changes.")
    warnings: int
    raised: list[Finding]
    cleared: list[Finding]


class Imported(Outcome):
    report: dict[str, Any] | None = Field(description="What `import_table --json` prints. `null` for a repeat.")


class Problem(Schema):
    edit: int | None = Field(None, description="Its place in `edits`, from 0.")
    row: int | None = Field(None, description="The file's row.")
    table: str | None = None
    column: str | None
    message: str


class Problems(Refusal):
    problems: list[Problem] = []


class Moved(Refusal):
    revision: int


READ_REFUSALS = dict.fromkeys((401, 404, 422), Refusal)
WRITE_REFUSALS = dict.fromkeys((400, 401, 403, 404, 413), Refusal) | {409: Moved, 422: Problems}
