"""One translation on the Languages page, and saving it."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from economy.changes import Refused
from economy.languages.answers import Answer, Ticket, Verdict
from economy.languages.listed import languages_of
from economy.languages.placeholders import lost_and_added
from economy.languages.tables import Language
from economy.languages.texts import STALE, Text, texts_of
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import require_editor
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment

_GONE = Message("Not saved: this text or its language has been deleted meanwhile.")


@dataclass(frozen=True)
class Cell:
    snapshot: Snapshot
    text: Text
    language: Language

    @cached_property
    def shown(self) -> Context:
        snapshot, text, language = self.snapshot, self.text, self.language
        source, words = text.source, text.translation(snapshot, language)
        state, record = text.state(snapshot, language), text.record(snapshot, language)
        lost, added = lost_and_added(source, words) if words.strip() else ([], [])
        return {
            "id": f"t-{text.identity.replace(':', '-')}-{language.uid}",
            "code": language.code,
            "about": f"{text.key} · {text.of.column.label} · {language.title}",
            "ticket": Ticket.of(snapshot, text, language),
            "source": source,
            "words": words,
            "fallback": "" if words.strip() else excerpt(text.read_in(snapshot, language), 200),
            "state": state,
            "was": record.translated_from if record and state == STALE else "",
            "lost": " ".join(lost),
            "added": " ".join(added),
        }


@require_POST
@draft_view
def save_cell(request: Request, draft: Draft) -> HttpResponse:
    require_editor(request.user, draft)
    posted = {name: request.POST.get(name, "") for name in ("id", "code", "ticket", "source", "words")}
    words = posted["words"].replace("\r\n", "\n") if posted["words"].strip() else ""
    ticket, confirms = Ticket.read(posted["ticket"]), "confirms" in request.POST

    def cell_in(snapshot: Snapshot) -> Cell | None:
        language = next((each for each in languages_of(snapshot)[1:] if each.code == posted["code"]), None)
        text = next((each for each in texts_of(snapshot) if ticket and each.identity == ticket.identity), None)
        return Cell(snapshot, text, language) if text and language else None

    def answer(shown: Context, problem: Message | None = None, status: int = 200) -> HttpResponse:
        context = {"cell": shown, "problem": problem, "saved": problem is None}
        return render_fragment(request, draft, "shop/languages/cell.html", context, status=status)

    with locked(draft) as snapshot:
        if ticket is None or (cell := cell_in(snapshot)) is None:
            return answer({**posted, "about": posted["code"]}, _GONE, 409)
        verdict, edits = Answer(cell.text, cell.language, words, ticket, posted["source"], confirms).judged(snapshot)
        # The new ticket lets the next save through, while the source stays the one that was read.
        kept = cell.shown | {"words": words, "source": posted["source"]}
        kept["ticket"] = cell.shown["ticket"]._replace(source=ticket.source)
        if verdict is Verdict.CONFLICT:
            theirs = excerpt(cell.shown["words"], 300)
            return answer(kept, Message("Not saved: someone has changed this to “{text}”.", text=theirs), 409)
        try:
            apply_edits(draft, edits, author=request.user, door=Door.PAGE)
        except Refused as refused:
            return answer(kept, refused.problems[0].message, 422)
        shown = (cell_in(snapshot_of(draft)) or cell).shown
        return answer(shown | {"has_new_source": shown["ticket"].source != ticket.source})
