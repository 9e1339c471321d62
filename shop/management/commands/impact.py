from argparse import ArgumentParser
from typing import Any

from economy.checks.impact import impact
from economy.checks.impact_markdown import as_markdown
from shop.management.base import DraftCommand
from shop.models import Draft
from shop.versions import find_version


class Command(DraftCommand):
    help = "Says what changes for players from A to B, as Markdown for a pull request."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for name, shown in (("before", "A"), ("after", "B")):
            parser.add_argument(name, metavar=shown, help="a draft (main), a revision (main@12) or a release (3)")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        before, after = (find_version(draft.game, options[name]) for name in ("before", "after"))
        sections = impact(before.snapshot, after.snapshot)
        markdown = as_markdown(sections, before.title, after.title)
        listed = [{"title": str(each.title), "sentences": [*map(str, each.sentences)]} for each in sections]
        self.report({"sections": listed, "markdown": markdown}, markdown)
