"""What the commands on a channel share."""

from argparse import ArgumentParser
from typing import Any

from economy.checks.validation import Findings
from economy.text.messages import excerpt, listing
from shop.actions.channels import PlayersWouldLose
from shop.management.base import DataRefused, DraftCommand, WrongCall
from shop.management.findings import finding_lines, findings_document
from shop.models import Channel, Draft


def find_channel(draft: Draft, name: str) -> Channel:
    channels = {channel.name: channel for channel in draft.game.channels.all()}
    if name not in channels:
        raise WrongCall(f"{draft.game.slug} has no channel “{excerpt(name)}”. Channels: {listing(channels, most=20)}.")
    return channels[name]


class MoveCommand(DraftCommand):
    """Subclasses implement `move`."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("channel", metavar="CHANNEL")
        parser.add_argument("--force", action="store_true", help="even if players lose items or wallet capacity")

    def move(self, channel: Channel, draft: Draft, /, **options: Any) -> None:
        raise NotImplementedError

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        channel = find_channel(draft, options["channel"])
        try:
            self.move(channel, draft, **options)
        except PlayersWouldLose as refused:
            error = f"{channel} was not moved, because its players would lose something. --force moves it anyway."
            losses = findings_document(Findings([], refused.losses, []))
            self.report({"error": error, **_target(channel), **losses}, "\n".join(finding_lines(refused.losses)))
            raise DataRefused(error) from refused
        target = _target(channel)
        serves = f"serves release {target['release']}" if channel.release else f"follows the draft {target['draft']}"
        self.report(target, f"{channel} {serves}.")


def _target(channel: Channel) -> dict[str, object]:
    return {
        "channel": channel.name,
        "release": channel.release.number if channel.release else None,
        "draft": channel.draft.name if channel.draft else None,
    }
