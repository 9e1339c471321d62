import os
from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from economy.export.image_list import listed_images
from shop.management.base import DataRefused, ShopCommand, WrongCall
from shop.management.building import Build, add_build_arguments
from shop.management.fetching import RemoteChannel
from shop.management.out_folder import differences

_LONGEST_TIMEOUT = 3600


class Command(ShopCommand):
    help = "Writes the game's files from a channel, as export_game does from a draft. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--url", required=True, help="the channel's bundle address, as on the Channels page")
        parser.add_argument("--token", help="default: SHOPSMITH_TOKEN, which other users of the machine cannot see")
        add_build_arguments(parser)
        parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if DIR differs")
        parser.add_argument(
            "--timeout", type=float, default=120, metavar="SECONDS", help="of silence; default: %(default)s"
        )

    def run(self, **options: Any) -> None:
        if not 0 < options["timeout"] <= _LONGEST_TIMEOUT:
            raise WrongCall(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds.")
        token = options["token"] or os.environ.get("SHOPSMITH_TOKEN", "")
        channel = RemoteChannel(
            options["url"].strip().rstrip("/"), token.strip(), options["timeout"], options["client"]
        )
        build = Build.of(options)
        got = channel.fetch()
        files = build.files(got.snapshot, got.files)
        files |= {path: channel.image(path, got.files, build.folder) for path in listed_images(files)}
        for note in build.notes(got.snapshot):
            self.stderr.write(note)
        source = f"release {got.release}" if got.release else f"{got.draft}, revision {got.revision}"
        label = {"release": got.release, "draft": got.draft, "revision": got.revision, "behind": got.behind}
        if got.behind:
            self.stderr.write(f"The draft has errors, so the channel holds back newer revisions: {got.behind}.")
        if options["check"]:
            self._check(build, files, source, label)
        else:
            document, text = build.write(files, got.snapshot, source)
            self.report(document | label, text)

    def _check(self, build: Build, files: Mapping[str, bytes], source: str, label: Mapping[str, object]) -> None:
        found = differences(build.folder, files)
        lines = [f"{kind.replace('_', ' ')}: {name}" for kind, names in asdict(found).items() for name in names]
        document = {**build.listing(files), **label, "up_to_date": not found, **asdict(found)}
        self.report(document, "\n".join(lines) or f"{build.folder} is up to date ({source}).")
        if found:
            raise DataRefused(f"{build.folder} differs from the channel ({source}). Run pull without --check.")
