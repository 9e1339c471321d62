"""A new game: empty, from a sample, or from a file, which is previewed first."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.changes import Plan
from economy.checks.validation import raised_and_cleared, validate
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording, listing
from shop.actions.games import blank_game, create_game
from shop.actions.importing import PreviewOutdated, create_game_from, propose_game
from shop.actions.permissions import require_game_creator, visible_drafts
from shop.actions.samples import load_sample_with_icons
from shop.images.stored import lack_in_cells
from shop.models import Game
from shop.samples import ABOUT_SAMPLES, SAMPLES
from shop.sheets.cells import Book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.part import Part
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_of
from shop.views.base import Request, leave_for
from shop.views.files.preview import changes_preview
from shop.views.files.visit import FileVisit

_EMPTY, _FILE = "empty", "file"


class NewGameForm(forms.ModelForm[Game]):
    start = forms.ChoiceField(
        label=_("How it starts"), choices=[(start, start) for start in (_EMPTY, *SAMPLES, _FILE)], initial=_EMPTY
    )

    class Meta:
        model = Game
        fields = ["name", "slug"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.cleaned_data.get("start") not in (_FILE, None) and self.files:
            self.add_error(None, _("A file was sent, but the game is not set to start from it."))
        return self.cleaned_data


def new_game_page(request: Request) -> HttpResponse:
    require_game_creator(request.user)
    asked = {"start": request.GET.get("start", _EMPTY)}
    form = NewGameForm(request.POST, request.FILES) if request.method == "POST" else NewGameForm(initial=asked)
    visit, from_file = _NewGameVisit(request, form), request.POST.get("start") == _FILE
    if address := visit.run() if from_file else _create_without_file(request, form):
        return leave_for(request, address)
    # A file can be looked at before the game has a name.
    complains = form.is_bound and (not from_file or "confirm" in request.POST)
    samples = [(name, title, ABOUT_SAMPLES[name]) for name, title in SAMPLES.items()]
    context = visit.context | {"form": form, "samples": samples, "new_game": True, "complains": complains}
    context["way_back"] = _way_back(request)
    refused = (complains and form.errors) or "refusal" in context or context.get("troubled")
    template = "shop/files/new_game.html#preview" if request.htmx else "shop/files/new_game.html"
    return render(request, template, context, status=422 if refused else 200)


def _way_back(request: Request) -> str:
    """To the draft whose page led here."""
    asked = request.GET.get("from", "")
    draft = visible_drafts(request.user).filter(pk=asked).first() if asked.isdecimal() and len(asked) < 10 else None
    return draft.get_absolute_url() if draft else reverse("home")


def _create_without_file(request: Request, form: NewGameForm) -> str | None:
    if not form.is_valid():
        return None
    start, slug, name = (form.cleaned_data[field] for field in ("start", "slug", "name"))
    try:
        if start == _EMPTY:
            return create_game(slug, name, author=request.user).get_absolute_url()
        return load_sample_with_icons(start, author=request.user, slug=slug, name=name).get_absolute_url()
    except ValidationError as invalid:  # A colleague has just taken the name.
        form.add_error(None, invalid)
        return None


@dataclass(frozen=True)
class _FilledTable:
    title: Wording
    row_count: int
    # The built-in columns that the file fills, and each of the game's own with its type.
    columns: Wording
    custom_columns: list[tuple[Wording, Wording]]
    is_off: bool


class _NewGameVisit(FileVisit):
    def __init__(self, request: Request, form: NewGameForm) -> None:
        super().__init__(request, blank_game(), WHOLE_GAME)
        self._form = form

    def _propose(self, book: Book, options: ImportOptions) -> Proposal:
        return propose_game(book, replace(options, new_columns=bool(self._posted.get("keep_unknown_columns"))))

    def _confirm(self, proposal: Proposal) -> str | None:
        if self._posted.get("fingerprint") != proposal.fingerprint:
            raise PreviewOutdated(proposal)
        if not self._form.is_valid():
            return None
        slug, name = self._form.cleaned_data["slug"], self._form.cleaned_data["name"]
        try:
            draft, _ = create_game_from(slug, name, proposal.book, author=self._request.user, options=proposal.options)
        except ValidationError as invalid:  # A colleague has just taken the name.
            self._form.add_error(None, invalid)
            return None
        messages.success(self._request, _what_came_in(proposal))
        if lack := lack_in_cells(draft.game_id, snapshot_of(draft)):
            messages.warning(self._request, str(lack))
        return draft.get_absolute_url()

    def _changes(self, proposal: Proposal, plan: Plan, page: str | None) -> dict[str, object]:
        findings = raised_and_cleared(validate(plan.before), validate(plan.after))
        tables = [_filled_table(part, plan.after) for part in _filled(proposal)]
        return changes_preview(proposal, plan, page, findings) | {"filled_tables": tables}


def _filled(proposal: Proposal) -> list[Part]:
    return [part for part in proposal.parts if part.body.rows and not part.table.defines]


def _filled_table(part: Part, game: Snapshot) -> _FilledTable:
    columns = [column for column in part.table.data_columns if column not in part.header.missing]
    return _FilledTable(
        part.table.title,
        len(part.body.rows),
        listing((column.label for column in columns if not column.custom), most=len(columns)),
        [(column.label, column.type.called.label) for column in columns if column.custom],
        part.table.module not in game.modules,
    )


def _what_came_in(proposal: Proposal) -> str:
    if proposal.new_tables:
        return gettext("Your tables have moved in. Choose one in the side bar to edit it.")
    read = listing((f"{part.table.title} {len(part.body.rows):,}" for part in _filled(proposal)), 12)
    return gettext("Rows read: %(tables)s.") % {"tables": read or 0}
