"""A new game: empty, from a sample, or from a file."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.messages import Message, listing
from economy.schema.team import COLUMN_TYPES, CUSTOM_COLUMNS
from shop.actions.games import create_game
from shop.actions.importing import ImportRefused, create_game_from
from shop.actions.permissions import require_game_creator
from shop.actions.samples import load_sample
from shop.models import Draft, Game
from shop.samples import SAMPLES
from shop.sheets.cells import UnreadableFile
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_of
from shop.views.base import Request
from shop.views.files.importing import uploaded_book
from shop.views.files.preview import problems_preview

_EMPTY, _FILE = "empty", "file"


class NewGameForm(forms.ModelForm[Game]):
    start = forms.ChoiceField(choices=[(start, start) for start in (_EMPTY, *SAMPLES, _FILE)], initial=_EMPTY)
    import_file = forms.FileField(required=False)
    keep_unknown_columns = forms.BooleanField(required=False, initial=True)

    class Meta:
        model = Game
        fields = ["name", "slug"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        start, upload = self.cleaned_data.get("start"), self.cleaned_data.get("import_file")
        if start == _FILE and not upload and "import_file" not in self.errors:
            self.add_error("import_file", _("Choose a file."))
        if start not in (_FILE, None) and upload:
            self.add_error("import_file", _("A file was sent, but the game is not set to start from it."))
        return self.cleaned_data


def new_game_page(request: Request) -> HttpResponse:
    require_game_creator(request.user)
    form = NewGameForm(request.POST, request.FILES) if request.method == "POST" else NewGameForm()
    context: dict[str, object] = {"form": form, "samples": SAMPLES}
    if form.is_valid():
        try:
            return redirect(_create(request, form.cleaned_data))
        except UnreadableFile as unreadable:
            form.add_error("import_file", str(unreadable.message))
        except ImportRefused as refused:
            context |= {"proposal": refused.proposal, "whole_game": True, **problems_preview(refused.proposal, None)}
        except ValidationError as invalid:  # A colleague has just taken the name.
            form.add_error(None, invalid)
    return render(request, "shop/files/new_game.html", context, status=422 if form.is_bound else 200)


def _create(request: Request, asked: dict[str, Any]) -> Draft:
    slug, name, author = asked["slug"], asked["name"], request.user
    if asked["start"] == _EMPTY:
        return create_game(slug, name, author=author)
    if asked["start"] != _FILE:
        return load_sample(asked["start"], author=author, slug=slug, name=name)
    book, keep = uploaded_book(asked["import_file"]), asked["keep_unknown_columns"]
    draft, proposal = create_game_from(slug, name, book, author=author, keep_unknown_columns=keep)
    _tell_what_was_read(request, draft, proposal)
    return draft


def _tell_what_was_read(request: Request, draft: Draft, proposal: Proposal) -> None:
    """There was no preview, so whatever one would have pointed out is said afterwards."""
    read = listing((f"{part.table.title} {len(part.body.rows):,}" for part in proposal.parts if part.body.rows), 30)
    messages.success(request, gettext("Rows read: %(tables)s.") % {"tables": read or 0})
    notes = [Message("Sheets not read: {names}.", names=listing(proposal.ignored_sheets, 20))]
    notes = notes if proposal.ignored_sheets else []
    if columns := snapshot_of(draft)[CUSTOM_COLUMNS]:
        types = {each.value: each.label for each in COLUMN_TYPES}
        notes.append(
            Message("Custom columns: {names}.", names=listing((f"{c.name} ({types[c.type]})" for c in columns), 30))
        )
    for part in proposal.parts:
        own = list(part.notes) if part.body.rows else []
        if part.ignored:
            own.append(Message("Ignored columns: {names}.", names=listing((each.title for each in part.ignored), 20)))
        if part.body.skipped:
            own.append(Message("Skipped rows: {numbers}.", numbers=listing(part.body.skipped, 20)))
        notes += [Message("{item}: {problem}", item=part.table.title, problem=note) for note in own]
    if notes:
        messages.info(request, " ".join(map(str, notes)))
