"""The rules, on a shop-data.json. It is read as an import reads it, into a game that exists only in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from economy.checks.levels import levels_of
from economy.checks.validation import Findings, validate, validate_at
from economy.export.contents import constants_of
from economy.export.left_out import LEFT_OUT_FUNCTIONS
from economy.modules import built_in_schema
from economy.modules.calendar.file_checks import with_calendar_of
from economy.tables.defined_columns import ColumnsOf
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.rule_codes import rule_codes
from economy.tables.server_only import SERVER_ONLY
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import CHECKS, OFF
from economy.text.messages import Explained, Message, listing
from shop.actions.importing import propose_game
from shop.management.client_file import cut_tables, lost_references, with_stand_ins, without_rules_on
from shop.management.times import AskedTime
from shop.sheets.cells import MEGABYTE, UnreadableFile
from shop.sheets.game_data import book_of_json, parsed_json
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.problems import FileProblem
from shop.sheets.proposal import Proposal

# The limit for uploads protects a server. This one only keeps a wrong file from filling the memory.
_MOST_BYTES = 500 * MEGABYTE


@dataclass(frozen=True)
class NotRun:
    code: str
    reason: str
    # For a built-in rule that no export can serve, what it needs.
    needs: str = ""


@dataclass(frozen=True)
class Verdict:
    # Why the file is not a game's data. With any of these, no rule has run.
    problems: list[FileProblem] = field(default_factory=list)
    findings: Findings = field(default_factory=lambda: Findings([], [], []))
    not_run: list[NotRun] = field(default_factory=list)


class _NoGame(Exception):
    def __init__(self, problems: list[FileProblem]) -> None:
        self.problems = problems


def judge_file(path: Path, time: AskedTime) -> Verdict:
    """Raises OSError."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    try:
        if len(data) > _MOST_BYTES:
            message = Message("The file is over {limit} MB. Validate its draft instead.", limit=_MOST_BYTES // MEGABYTE)
            raise UnreadableFile(message)
        if not isinstance(document := parsed_json(data), dict) or "formatVersion" not in document:
            raise UnreadableFile(Message("This is not a shop-data.json: it has no formatVersion."))
        unfollowed = list(_without_lost_references(document))
        cut: list[Table[Row]] = []
        if document.pop(LEFT_OUT_FUNCTIONS, None) is not None:
            # No built-in rule misses a team's own server-only cells.
            cut = cut_tables(_entries(document, SERVER_ONLY))
            unfollowed += _not_run_for_the_client(cut)
        proposal = _proposal(path, whole := with_stand_ins(document, cut))
        snapshot = _game_in(proposal, cut)
        if lacking := list(_lacking(snapshot, whole)):
            return Verdict(lacking)
        not_run = [*_rules_not_run(snapshot), *unfollowed, *_checks_not_run(proposal, document)]
        snapshot = with_calendar_of(
            snapshot, document, lambda then: _game_in(_proposal(path, with_stand_ins(then, cut)), cut)
        )
        moment = time.moment(snapshot)
        return Verdict([], validate_at(snapshot, moment) if moment else validate(snapshot), not_run)
    except UnreadableFile as unreadable:
        return Verdict([FileProblem.of(unreadable)])
    except Explained as damaged:
        return Verdict([FileProblem(damaged.message)])
    except _NoGame as refused:
        return Verdict(refused.problems)


def _proposal(path: Path, document: object) -> Proposal:
    return propose_game(book_of_json(path.name, document, most_rows=None), ImportOptions(WHOLE_GAME))


def _game_in(proposal: Proposal, cut: list[Table[Row]]) -> Snapshot:
    if (plan := proposal.plan()) is None:
        if lost := lost_references(cut):
            message = Message(
                "This export is for the client, and its rows cannot be read without {names}. Validate the server's.",
                names=listing(lost),
            )
            raise UnreadableFile(message)
        raise _NoGame(proposal.problems)
    return without_rules_on(plan.after, cut)


def _lacking(snapshot: Snapshot, document: Mapping[str, object]) -> Iterator[FileProblem]:
    """An import leaves a table alone that the file lacks, but a runtime refuses such data."""
    for constant in constants_of(snapshot):
        if constant.in_first_version and document.get(constant.name) is None:
            yield FileProblem(Message("The file lacks {name}.", name=constant.name))


def _rules_not_run(snapshot: Snapshot) -> Iterator[NotRun]:
    levels = levels_of(snapshot)
    for code, rule in rule_codes(snapshot.declared, snapshot.modules).items():
        if rule.needs_unexported and levels.get(code) != OFF:
            yield NotRun(code, f"An export does not hold {rule.needs_unexported}.", rule.needs_unexported)


def _not_run_for_the_client(cut: list[Table[Row]]) -> Iterator[NotRun]:
    if names := ", ".join(table.name for table in cut):
        yield NotRun(SERVER_ONLY.name, f"The rules that read {names} need what an export for the client leaves out.")
    yield NotRun(CHECKS.name, "An export for the client holds no checks.")


def _without_lost_references(document: dict[str, Any]) -> Iterator[NotRun]:
    """A column that refers to a table whose rows the file leaves out becomes a plain one, of its key's type."""
    tables, columns = (_entries(document, table) for table in (OWN_TABLES, OWN_COLUMNS))
    lost = [entry.get("name") for entry in tables if entry.get("designersOnly")]
    by_number = [each.get("table") for each in columns if each.get("keyPosition") and each.get("type") == "whole"]
    for holder in built_in_schema().tables.values():
        for entry in _entries(document, holder) if isinstance(holder.defines, ColumnsOf) else ():
            owner, target = entry.get("table", getattr(holder.defines, "table", None)), entry.get("references")
            if target in lost and owner not in lost:
                plain = "whole" if target in by_number else "text"
                entry |= {"entryType" if entry.get("type") == "list" else "type": plain, "references": None}
                place = f"{owner}.{entry.get('name')}"
                yield NotRun("reference-missing", f"{place} refers to {target}, which the file leaves out.")


def _entries(document: Mapping[str, object], table: Table[Row]) -> list[dict[str, Any]]:
    """None of them where they are unfit, which the import then reports."""
    entries = document.get(table.name.upper())
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def _checks_not_run(proposal: Proposal, document: dict[str, list[dict[str, object]]]) -> Iterator[NotRun]:
    for part in proposal.parts:
        if part.table.name == CHECKS.name:
            for number, why in part.body.skipped.items():
                yield NotRun(str(document[part.sheet.name][number - 1].get("id")), str(why))
