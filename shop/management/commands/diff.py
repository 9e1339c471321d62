from argparse import ArgumentParser
from typing import Any

from economy.changes.comparison import Difference, compare
from economy.checks.rule_changes import rule_changes
from shop.management.base import DraftCommand
from shop.management.differences import difference_record
from shop.models import Draft
from shop.versions import find_version


class Command(DraftCommand):
    help = "Lists what differs from A to B, cell by cell."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for name, shown in (("before", "A"), ("after", "B")):
            parser.add_argument(name, metavar=shown, help="a draft (main), a revision (main@12) or a release (3)")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        before, after = (find_version(draft.game, options[name]).snapshot for name in ("before", "after"))
        differences, rules = compare(before, after), rule_changes(before, after)
        changes = list(map(difference_record, differences))
        told = [{"message": str(each.sentence), "loosens": each.loosens} for each in rules]
        lines = [*(f"! {each.sentence}" for each in rules), *map(_line, differences)]
        self.report({"changes": changes} | ({"rules": told} if told else {}), "\n".join(lines) or "No differences.")


def _line(difference: Difference) -> str:
    place = f"{difference.table.name} {difference.key}"
    if difference.column is None:
        return f"{'+' if difference.added else '-'} {place}"
    before, after = (text or "—" for text in difference.worded)
    percent = "" if difference.percent is None else f" ({difference.percent:+.1f}%)"
    return f"~ {place} {difference.column.name}: {before} → {after}{percent}"
