from typing import Any

from shop.actions.channels import roll_back
from shop.management.channels import MoveCommand
from shop.models import Channel, Draft


class Command(MoveCommand):
    help = "Takes a channel back to what it served before. Each further rollback goes one more step back."

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        roll_back(channel, author=None, force=options["force"])
