from argparse import ArgumentParser
from typing import Any

from shop.actions.drafts import fork_draft
from shop.management.base import DraftCommand
from shop.models import Draft


class Command(DraftCommand):
    help = "Copies --draft into a new draft, which can be edited apart and merged back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name", metavar="NAME")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        fork = fork_draft(draft, options["name"], author=None)
        self.report(
            {"draft": fork.name, "from": draft.name, "revision": draft.revision},
            f"Forked {fork} from revision {draft.revision} of {draft.name}.",
        )
