from typing import Any

from django.core.management.commands import makemessages

_NOT_OURS = ["node_modules", "vendor", "tests", "bench", "scripts", "dist", "docs"]


class Command(makemessages.Command):
    help = "Collects the messages of the pages, the economy and the scripts into the Korean catalogues."
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Message", "--keyword=Plural:1,2"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"locale": ["ko"], "ignore_patterns": _NOT_OURS, "no_location": True, "no_obsolete": True}
        for domain in ("django", "djangojs"):
            super().handle(*args, **{**options, "domain": domain, "no_wrap": True})
