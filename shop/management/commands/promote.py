from argparse import ArgumentParser
from typing import Any

from shop.actions.channels import point_channel
from shop.management.channels import MoveCommand
from shop.models import Channel, Draft
from shop.versions import find_release


class Command(MoveCommand):
    help = "Pins a channel to a release. Exits 1, without --force, if its players would lose items or capacity."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("release", metavar="RELEASE", help="its number")

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        point_channel(channel, find_release(draft.game, options["release"]), author=None, force=options["force"])
