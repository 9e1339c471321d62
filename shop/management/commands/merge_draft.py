import json
from argparse import ArgumentParser
from typing import Any

from economy.changes.merge import Conflict, Side
from shop.actions.hotfixes import left_behind
from shop.actions.merging import Conflicted, merge_draft, present_base
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.differences import for_json
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import find_game_draft


class Command(DraftCommand):
    help = "Merges a draft's changes into another, as one change set. Exits 1, and merges nothing, on a conflict."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--into", metavar="DRAFT", help="default: --draft, which is main")
        parser.add_argument("--take", choices=[side.value for side in Side], help="settle every conflict for one side")
        parser.add_argument(
            "--with-release", action="store_true", help="for a hotfix: merge the changes of its release too"
        )
        parser.add_argument("--reason", default="", help="for the history")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        source = find_game_draft(draft.game, options["name"])
        into = draft if options["into"] is None else find_game_draft(draft.game, options["into"])
        if source == into:
            raise WrongCall(f"{into.name} cannot be merged into itself. Name the other draft with --into.")
        otherwise = Side(options["take"]) if options["take"] else None
        whole = options["with_release"]
        left = len(left_behind(present_base(source, into), snapshot_of(into))) if source.release and not whole else 0
        try:
            change_set = merge_draft(
                source, into, author=None, otherwise=otherwise, reason=options["reason"], with_release=whole
            )
        except Conflicted as stopped:
            conflicts = [_document(conflict) for conflict in stopped.conflicts]
            self.report({"merged": False, "conflicts": conflicts}, "\n".join(map(_line, conflicts)))
            raise DataRefused("Nothing was merged. Settle the conflicts on the merge page, or with --take.") from None
        rows = change_set.changes.count() if change_set else 0
        text = (
            f"Merged {source.name} into {into.name} as revision {into.revision}. Rows changed: {rows}."
            if change_set
            else f"{into.name} has all of {source.name}'s changes already."
        )
        if left and source.release:
            text += f"\nChanges of release {source.release.number} left behind: {left}. --with-release merges them too."
        self.report(
            {"merged": True, "conflicts": [], "rows": rows, "revision": into.revision, "left_behind": left}, text
        )


def _document(conflict: Conflict) -> dict[str, object]:
    return {
        "table": conflict.table.name,
        "key": conflict.key,
        "column": conflict.column,
        **dict(zip(("base", "ours", "theirs"), map(for_json, conflict.values()), strict=True)),
        "kind": conflict.kind.value,
        "message": str(conflict.message),
    }


def _line(conflict: dict[str, Any]) -> str:
    place = " ".join(filter(None, (conflict["table"], conflict["key"], conflict["column"])))
    sides = ", ".join(f"{side} {json.dumps(conflict[side], ensure_ascii=False)}" for side in ("base", "ours", "theirs"))
    return f"conflict {place}: {conflict['message']} {sides}"
