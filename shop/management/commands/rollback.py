import sys
from argparse import ArgumentParser
from typing import Any

from shop.actions.channels import PromotionsWait, roll_back
from shop.management.base import DataRefused
from shop.management.channels import MoveCommand, promotion_document, promotion_line
from shop.models import Channel, Draft, PromotionState, ScheduledPromotion

_ANSWERS = ("cancel", "keep")


class Command(MoveCommand):
    help = "Takes a channel back to what it served before. Each further rollback goes one more step back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--waiting",
            choices=_ANSWERS,
            help="what to do with the channel's scheduled promotions; default: ask at a terminal, else cancel them",
        )

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        cancels: dict[int, bool] = {}
        while True:
            try:
                roll_back(channel, author=None, force=options["force"], cancels=cancels)
                break
            except PromotionsWait as asked:
                answer = options["waiting"] or self._ask(asked.waiting, draft, options["json"])
                cancels = {each.pk: answer == "cancel" for each in asked.waiting}
        cancelled = channel.scheduled.filter(pk__in=cancels, state=PromotionState.CANCELLED)
        self.more["cancelled"] = [promotion_document(each) for each in cancelled]
        self.lines += [promotion_line(each, draft) for each in cancelled]

    def _ask(self, waiting: list[ScheduledPromotion], draft: Draft, as_json: bool) -> str:
        """A script cannot be asked. Its rollback must go through, and must not be undone at midnight."""
        if as_json or not (sys.stdin and sys.stdin.isatty() and self.stdout.isatty()):
            return "cancel"
        self.stdout.write("\n".join(promotion_line(each, draft) for each in waiting))
        try:
            typed = input("A scheduled promotion would undo this rollback. Type cancel or keep: ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            typed = ""
        if typed not in _ANSWERS:
            raise DataRefused("Nothing was rolled back. Answer cancel or keep, or give --waiting.")
        return typed
