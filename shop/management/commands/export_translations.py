from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from economy.languages.listed import languages_of
from economy.languages.rules import state_counts
from economy.languages.texts import DONE, MISSING, STALE
from economy.text.messages import excerpt, listing
from shop.management.base import DraftCommand, WrongCall
from shop.management.output import write_whole
from shop.models import Draft
from shop.sheets.translator_workbook import translator_workbook
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Writes the workbook for translators, with a sheet for each language."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", required=True, metavar="FILE.xlsx")
        parser.add_argument("--language", action="append", metavar="CODE", help="may be repeated; default: all")
        parser.add_argument("--unfinished", action="store_true", help="only the texts that are missing or stale")

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        snapshot, out = snapshot_of(draft), options["out"]
        known = {language.code.lower(): language for language in languages_of(snapshot)[1:]}
        if not known:
            raise WrongCall("The game lists no language to translate into. Add one to the table languages.")
        codes = dict.fromkeys(code.lower() for code in options["language"] or known)
        if unknown := [code for code in codes if code not in known]:
            raise WrongCall(f"The game is not translated into “{excerpt(unknown[0])}”. It has: {listing(known, 50)}.")
        if not out.lower().endswith(".xlsx"):
            raise WrongCall("--out needs the name of an .xlsx file.")
        languages, counts = [known[code] for code in codes], state_counts(snapshot)
        write_whole({Path(out): translator_workbook(snapshot, languages, unfinished=options["unfinished"])})
        states = {
            each.code: {state: counts[each.code, state] for state in (DONE, MISSING, STALE)} for each in languages
        }
        lines = [f"{code}: {own[MISSING]:,} missing, {own[STALE]:,} stale." for code, own in states.items()]
        self.report({"out": out, "languages": states}, "\n".join([f"Wrote {out}.", *lines]))
