from argparse import ArgumentParser
from typing import Any

from shop.actions.channels import point_channel
from shop.actions.promotions import schedule_promotion
from shop.management.channels import MoveCommand, promotion_document
from shop.management.times import AskedTime
from shop.models import Channel, Draft
from shop.snapshots import snapshot_of
from shop.versions import find_release


class Command(MoveCommand):
    help = "Pins a channel to a release. Exits 1, without --force, if its players would lose items or capacity."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("release", metavar="RELEASE", help="its number")
        parser.add_argument("--at", metavar="TIME", help="later, at this time; without an offset, in the game's zone")

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        release = find_release(draft.game, options["release"])
        if (due_at := AskedTime.of(options).moment(snapshot_of(draft))) is None:
            point_channel(channel, release, author=None, force=options["force"])
            return
        scheduled = schedule_promotion(channel, release, due_at, author=None, force=options["force"])
        self.more["scheduled"] = promotion_document(scheduled)
