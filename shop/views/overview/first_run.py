"""An empty game's three ways to begin, and the steps from there to a first release."""

from dataclasses import dataclass
from itertools import count

from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from economy.checks import Findings
from economy.tables.game_settings import GAME_SETTINGS
from economy.tables.module import MODULE_SWITCHES
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.modules import switch_defaults_off
from shop.actions.permissions import may_create_games, visible_drafts
from shop.actions.samples import load_sample_with_icons
from shop.lineage import parent_of
from shop.models import MAIN_DRAFT, Draft, Game, Release
from shop.samples import ABOUT_SAMPLES, SAMPLES
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.shipping.base import refusals_as_messages


@dataclass(frozen=True)
class Step:
    title: Message
    about: Message
    is_done: bool
    # The button of the step that is next.
    action: Message | None = None
    url: str = ""


@dataclass(frozen=True)
class Steps:
    all: list[Step]

    @property
    def next(self) -> Step:
        return next(step for step in self.all if not step.is_done)


def is_empty(snapshot: Snapshot) -> bool:
    """Choosing modules and settings does not fill a game."""
    tables = (
        table
        for table in snapshot.active_tables.values()
        if table.name not in (MODULE_SWITCHES.name, GAME_SETTINGS.name)
    )
    return all(len(snapshot[table]) <= len(table.permanent_rows) for table in tables)


def is_sample(game: Game) -> bool:
    return _sample_of(game) is not None


def first_release_steps(
    draft: Draft, findings: Findings, latest: Release | None, *, filled: bool = True
) -> Steps | None:
    """A fork is merged, and not released."""
    if parent_of(draft):
        return None
    is_made = latest is not None
    return Steps(
        [
            Step(Message("Add your tables"), Message("Import them, or type them in."), filled),
            Step(
                Message("Mend the errors"),
                Message("An error blocks a release. A warning does not."),
                is_made or (filled and not findings.errors),
                Message("See the errors"),
                "#errors",
            ),
            Step(
                Message("Make a release"),
                Message("A numbered copy that never changes."),
                is_made,
                Message("Release…"),
                draft.url("new_release"),
            ),
            Step(
                Message("Give it to players"),
                Message("Promote it to the channel production."),
                False,
                Message("Promote…"),
                draft.url("release", latest.number) if latest else "",
            ),
        ]
    )


def offered_samples(reader: User) -> list[tuple[str, str, Message]]:
    """Whoever may not make a game can open those that are loaded."""
    names = SAMPLES if may_create_games(reader) else _loaded_samples(reader)
    return [(name, SAMPLES[name], ABOUT_SAMPLES[name]) for name in names]


@require_POST
@draft_view
def begin(request: Request, draft: Draft) -> HttpResponse:
    """A module that is on and left empty has errors, which would stand in the way of the first release."""
    if is_empty(snapshot_of(draft)):
        switch_defaults_off(draft, author=request.user)
    return redirect(draft.url("new_table" if request.POST.get("way") == "table" else "import_file"))


@require_POST
@draft_view
def open_sample(request: Request, draft: Draft) -> HttpResponse:
    """As a game of its own, so that this one stays clean."""
    if (sample := request.POST.get("sample", "")) not in SAMPLES:
        raise Http404
    if loaded := _loaded_samples(request.user).get(sample):
        return redirect(loaded)
    taken = set(Game.objects.filter(slug__startswith=sample).values_list("slug", flat=True))
    slugs = (sample if number == 1 else f"{sample}-{number}" for number in count(1))
    with refusals_as_messages(request):
        return redirect(
            load_sample_with_icons(sample, author=request.user, slug=next(each for each in slugs if each not in taken))
        )
    return redirect(draft)


def _loaded_samples(reader: User) -> dict[str, Draft]:
    mains = visible_drafts(reader).filter(name=MAIN_DRAFT, game__name__in=SAMPLES.values())
    return {sample: main for main in mains if (sample := _sample_of(main.game))}


def _sample_of(game: Game) -> str | None:
    return next((name for name, title in SAMPLES.items() if game.name == title and game.slug.startswith(name)), None)
