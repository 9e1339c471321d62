from argparse import ArgumentParser
from typing import Any

from shop.actions.tokens import issue_token
from shop.management.base import DraftCommand
from shop.management.channels import find_channel
from shop.management.left_out_reports import left_out_lines, left_out_record
from shop.models import Draft
from shop.serving import served_by


class Command(DraftCommand):
    help = "Makes a read-only token for one channel and prints it, this once. The Channels page revokes it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("channel", metavar="CHANNEL")
        parser.add_argument("--label", default="", help="which server it is for")
        parser.add_argument("--client", action="store_true", help="it then gets nothing that is server-only")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        channel = find_channel(draft, options["channel"])
        token = issue_token(channel, author=None, label=options["label"], for_client=options["client"])
        snapshot = served.snapshot() if options["client"] and (served := served_by(channel)) else None
        # Standard output is the token alone.
        for line in left_out_lines(snapshot) if snapshot else ():
            self.stderr.write(line)
        self.report({"token": token, "left_out": snapshot and left_out_record(snapshot)}, token)
