from argparse import ArgumentParser
from typing import Any

from shop.actions.tokens import issue_token
from shop.management.base import DraftCommand
from shop.management.channels import find_channel
from shop.models import Draft


class Command(DraftCommand):
    help = "Makes a read-only token for one channel and prints it, this once. The Channels page revokes it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("channel", metavar="CHANNEL")
        parser.add_argument("--label", default="", help="which server it is for")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        token = issue_token(find_channel(draft, options["channel"]), author=None, label=options["label"])
        self.report({"token": token}, token)
