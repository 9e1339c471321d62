from argparse import ArgumentParser
from typing import Any

from economy.text.messages import excerpt, listing
from shop.actions.promotions import cancel_promotion
from shop.management.base import DraftCommand, WrongCall
from shop.management.channels import promotion_document, promotion_line
from shop.models import Draft, ScheduledPromotion, waiting_promotions


class Command(DraftCommand):
    help = "Lists the game's scheduled promotions, or cancels one. `promote --at` schedules them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--cancel", metavar="ID", help="as it is listed")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        waiting = waiting_promotions().filter(channel__game=draft.game)
        cancelled = []
        if (asked := options["cancel"]) is not None:
            known = ScheduledPromotion.objects.filter(channel__game=draft.game)
            if asked not in map(str, known.values_list("pk", flat=True)):
                ids = listing(waiting.values_list("pk", flat=True), most=20) or "none"
                raise WrongCall(f"{draft.game.slug} has no promotion “{excerpt(asked)}”. Scheduled: {ids}.")
            cancelled.append(known.get(pk=asked))
            cancel_promotion(cancelled[0], author=None)
        document = {"waiting": list(map(promotion_document, waiting))}
        document["cancelled"] = list(map(promotion_document, cancelled))
        lines = [promotion_line(each, draft) for each in (*cancelled, *waiting)]
        self.report(document, "\n".join(lines) or "No promotion is scheduled.")
