from typing import Any

from shop.actions.channels import point_channel
from shop.management.channels import MoveCommand
from shop.models import Channel, Draft


class Command(MoveCommand):
    help = "Makes a channel follow --draft."

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        point_channel(channel, draft, author=None, force=options["force"])
