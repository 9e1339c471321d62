"""The game export: its page, each file to read, and the downloads."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from economy.checks.validation import validate
from economy.export import files_of, zipped
from economy.export.files import written_targets
from economy.export.image_list import listed_images
from economy.export.left_out import client_view, left_out
from economy.export.snippets import first_snippets, suggested_folders
from economy.tables.game_settings import CSHARP, EXPORT_TARGETS, JSON, TARGETS, TYPESCRIPT, targets_of
from economy.tables.snapshot import Snapshot
from shop.actions.game_settings import set_game_setting
from shop.images.stored import lack_of, missing_images, with_images
from shop.models import PRODUCTION, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, attachment, draft_view, render_page
from shop.views.paging import page_of

_MOST_ERRORS = 100
_FILES_PER_PAGE = 100
_LINES_PER_PAGE = 300
_LONGEST_LINE = 500
_LANGUAGES = {TYPESCRIPT: "TypeScript", CSHARP: "C#"}


@dataclass(frozen=True)
class _Asked:
    """Which export a request means. Anyone may look at other targets than the game's, without saving them."""

    whole: Snapshot
    view: Snapshot
    targets: tuple[str, ...]

    @classmethod
    def by(cls, request: Request, draft: Draft) -> Self:
        whole, named = snapshot_of(draft), request.GET.getlist("target")
        targets = tuple(name for name in EXPORT_TARGETS if name in (JSON, *named)) if named else targets_of(whole)
        return cls(whole, client_view(whole) if request.GET.get("client") else whole, targets)

    @property
    def links(self) -> Context:
        """What the pages' links pass on."""
        shown = self.targets if self.targets != targets_of(self.whole) else None
        return {"client": 1 if self.view.schema.for_client else None, "shown": shown}


@draft_view
def export_page(request: Request, draft: Draft) -> HttpResponse:
    if request.method != "POST":
        return _page(request, draft)
    chosen = [name for name in EXPORT_TARGETS if name != JSON and name in request.POST.getlist("target")]
    value = None if chosen == [TYPESCRIPT] else ", ".join(chosen or [JSON])
    set_game_setting(draft, TARGETS, value, author=request.user)
    return redirect(draft.url("game_export", client=request.GET.get("client")))


@draft_view
def download(request: Request, draft: Draft, name: str | None = None) -> HttpResponse:
    asked = _Asked.by(request, draft)
    if name is not None and name not in files_of(asked.view, asked.targets):
        raise Http404
    if validate(asked.whole).errors:
        return _page(request, draft, status=409)
    files = written_targets(asked.view, asked.targets)
    if name is None:
        ending = "shop-client" if asked.view.schema.for_client else "shop"
        return attachment(
            zipped(with_images(draft.game_id, files)), f"{draft.game.slug}-{draft.name}-{ending}.zip", "application/zip"
        )
    return attachment(files[name], name, "application/json" if name.endswith(".json") else "text/plain; charset=utf-8")


@draft_view
def reading_page(request: Request, draft: Draft, name: str) -> HttpResponse:
    asked = _Asked.by(request, draft)
    if (file := files_of(asked.view, asked.targets).get(name)) is None:
        raise Http404
    if validate(asked.whole).errors:
        return _page(request, draft, status=409)
    content = written_targets(asked.view, asked.targets)[name]
    page = page_of(request, content.splitlines(), _LINES_PER_PAGE)
    lines = [line.decode().removeprefix("\ufeff") for line in page]
    context = {
        "file": file,
        "size": len(content),
        "page": page,
        "text": "\n".join(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines),
        "numbers": "\n".join(str(page.start_index() + at) for at in range(len(lines))),
        "is_cut": any(len(line) > _LONGEST_LINE for line in lines),
        **asked.links,
    }
    return render_page(request, draft, "shop/exported_file.html", context)


def _page(request: Request, draft: Draft, status: int = 200) -> HttpResponse:
    asked = _Asked.by(request, draft)
    errors = validate(asked.whole).errors
    files = {} if errors else written_targets(asked.view, asked.targets)
    about, chosen = files_of(asked.view, asked.targets), asked.targets
    page = page_of(request, [*files.items()], _FILES_PER_PAGE, "page")
    snippets = {} if errors else first_snippets(asked.view, chosen)
    context = {
        "page": page,
        "lack_of_images": (missing := missing_images(draft.game_id, listed_images(files))) and lack_of(missing),
        "targets": [(name, purpose, name in chosen, name == JSON) for name, purpose in EXPORT_TARGETS.items()],
        "snippets": [(name, _LANGUAGES[name], text) for name, text in snippets.items()],
        **asked.links,
        "left_out": left_out(asked.whole),
        "modules": asked.view.modules,
        "errors": errors[:_MOST_ERRORS],
        "more_errors": len(errors[_MOST_ERRORS:]),
        "files": [(name, about[name].about, len(data), sha256(data).hexdigest()) for name, data in page],
    }
    return render_page(
        request, draft, "shop/game_export.html", context | _commands(request, draft, asked), status=status
    )


def _commands(request: Request, draft: Draft, asked: _Asked) -> Context:
    client = " --client" * asked.view.schema.for_client
    calls = [f"--out {folder}{_named(targets)}{client}" for folder, targets in suggested_folders(asked.targets).items()]
    channel = draft.followers.values_list("name", flat=True).first() or PRODUCTION
    address = request.build_absolute_uri(reverse("api:bundle", args=[draft.game.slug, channel]))
    return {
        "command": "\n".join(
            f"shopsmith export_game --game {draft.game.slug} --draft {draft.name} {each}" for each in calls
        ),
        "pull_command": "\n".join(f"shopsmith pull --url {address} {each}" for each in calls),
        "pulled_channel": channel,
        "in_two_folders": len(calls) > 1,
    }


def _named(targets: list[str]) -> str:
    # TypeScript is the commands' default, and brings the JSON along.
    named = [target for target in targets if target != JSON or TYPESCRIPT not in targets]
    return "" if named == [TYPESCRIPT] else "".join(f" --target {target}" for target in named)


urlpatterns = [
    path("export/", export_page, name="game_export"),
    path("export/shop.zip", download, name="game_export_zip"),
    path("export/files/<str:name>", download, name="game_export_file"),
    path("export/read/<str:name>", reading_page, name="read_exported_file"),
]
