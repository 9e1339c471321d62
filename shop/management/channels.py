"""What the commands on a channel share."""

from argparse import ArgumentParser
from typing import Any

from economy.checks.validation import Findings
from economy.text.dates import iso_moment, show_moment
from economy.text.messages import excerpt, listing
from shop.actions.moves import PlayersWouldLose
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.findings import finding_lines, findings_document
from shop.models import Channel, Draft, ScheduledPromotion, waiting_promotions
from shop.snapshots import snapshot_of


def find_channel(draft: Draft, name: str) -> Channel:
    channels = {channel.name: channel for channel in draft.game.channels.all()}
    if name not in channels:
        raise WrongCall(f"{draft.game.slug} has no channel “{excerpt(name)}”. Channels: {listing(channels, most=20)}.")
    return channels[name]


def promotion_document(promotion: ScheduledPromotion) -> dict[str, object]:
    at = iso_moment(promotion.due_at)
    return {"id": promotion.pk, "channel": promotion.channel.name, "release": promotion.release.number, "at": at}


def promotion_line(promotion: ScheduledPromotion, draft: Draft) -> str:
    zone = snapshot_of(draft).time_zone
    what = (
        f"release {promotion.release.number} to {promotion.channel} at {show_moment(promotion.due_at, zone)} ({zone})"
    )
    return f"{promotion.get_state_display()}: {what}, id {promotion.pk}."


class MoveCommand(DraftCommand):
    """Subclasses implement `move`, which may add to `more` for --json and to `lines` for people."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("channel", metavar="CHANNEL")
        parser.add_argument("--force", action="store_true", help="even if players lose items or wallet capacity")

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        raise NotImplementedError

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        channel = find_channel(draft, options["channel"])
        self.more: dict[str, object] = {}
        self.lines: list[str] = []
        try:
            self.move(channel, draft, **options)
        except PlayersWouldLose as refused:
            error = f"{channel} was not moved, because its players would lose something. --force moves it anyway."
            losses = findings_document(Findings([], refused.losses, []))
            self.report({"error": error, **_target(channel), **losses}, "\n".join(finding_lines(refused.losses)))
            raise DataRefused(error) from refused
        target = _target(channel)
        serves = f"serves release {target['release']}" if channel.release else f"follows the draft {target['draft']}"
        state = f"{channel} {serves if channel.release or channel.draft else 'serves nothing yet'}."
        waiting = waiting_promotions().filter(channel=channel)
        lines = [state, *self.lines, *(promotion_line(each, draft) for each in waiting)]
        more = self.more | {"waiting": list(map(promotion_document, waiting))}
        self.report(target | {name: said for name, said in more.items() if said}, "\n".join(lines))


def _target(channel: Channel) -> dict[str, object]:
    return {
        "channel": channel.name,
        "release": channel.release.number if channel.release else None,
        "draft": channel.draft.name if channel.draft else None,
    }
