from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.exported_file import NotRun, judge_file
from shop.management.findings import findings_document, findings_text
from shop.management.times import AskedTime, add_time_arguments
from shop.models import MAIN_DRAFT, Draft
from shop.sheets.problems import FileProblem, first_of_each_cause
from shop.snapshots import snapshot_of
from shop.versions import findings_at, release_findings

# For each cause.
_MOST_PROBLEMS = 100


class Command(DraftCommand):
    help = "Runs every rule on the draft, and checks its targets. Exits 1 on any error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--file", help="run the rules on this shop-data.json instead; needs no database")
        add_time_arguments(parser, player=False)

    def run(self, **options: Any) -> None:
        if options["file"] is None:
            super().run(**options)
        elif options["game"] is not None or options["draft"] != MAIN_DRAFT:
            raise WrongCall("--file holds its own game, so it takes neither --game nor --draft.")
        elif not options["file"]:
            raise WrongCall("--file needs the path of a shop-data.json.")
        else:
            self._run_on_file(Path(options["file"]), AskedTime.of(options))

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot = snapshot_of(draft)
        time = AskedTime.of(options).moment(snapshot)
        findings = findings_at(snapshot, time) if time else release_findings(draft.game, snapshot)
        self.report(findings_document(findings), findings_text(findings))
        if findings.errors:
            raise DataRefused(f"{draft} has errors.")

    def _run_on_file(self, path: Path, time: AskedTime) -> None:
        verdict = judge_file(path, time)
        problems = first_of_each_cause(verdict.problems, _MOST_PROBLEMS)
        document = findings_document(verdict.findings) | {
            "not_run": [{"code": each.code, "reason": each.reason} for each in verdict.not_run],
            "problems": list(map(_problem_record, problems)),
        }
        if problems:
            self.report(document | {"errors": len(verdict.problems)}, "\n".join(map(_problem_line, problems)))
            raise DataRefused(f"No rule was run on {path}. Problems: {len(verdict.problems):,}.")
        self.report(document, "\n".join([*_not_run_lines(verdict.not_run), findings_text(verdict.findings)]))
        if verdict.findings.errors:
            raise DataRefused(f"{path} has errors.")


def _not_run_lines(not_run: list[NotRun]) -> Iterator[str]:
    """What holds for every export takes one line, so that what is special to this file stands out."""
    if needs := list(dict.fromkeys(each.needs for each in not_run if each.needs)):
        yield f"not run: the rules on what no export holds ({'; '.join(needs)})."
    yield from (f"not run {each.code}: {each.reason}" for each in not_run if not each.needs)


def _problem_record(problem: FileProblem) -> dict[str, object]:
    return {"table": problem.table, "row": problem.row, "column": problem.column, "message": str(problem.message)}


def _problem_line(problem: FileProblem) -> str:
    place = ", ".join(filter(None, (problem.table, f"entry {problem.row}" if problem.row else None, problem.column)))
    return f"{place}: {problem.message}" if place else str(problem.message)
