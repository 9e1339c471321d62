"""What a card holds, and how that meets what colleagues have saved since it was drawn."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from django.core.exceptions import BadRequest
from django.http import QueryDict

# Without empty ones at the end. So no texts at all stand for a line that is not there.
Texts = tuple[str, ...]
_SHOWN = "shown:"


def texts(typed: Iterable[str]) -> Texts:
    kept = [" ".join(text.split()) for text in typed]
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


@dataclass(frozen=True)
class Entry:
    """One field, or one whole line: a designer's amount must never be saved beside a colleague's other item."""

    # A field's name, or GROUP:KEY for a line.
    name: str
    shown: Texts
    typed: Texts
    # In the draft now.
    current: Texts

    @property
    def group(self) -> str:
        return self.name.partition(":")[0]

    @property
    def key(self) -> str:
        return self.name.partition(":")[2]

    @property
    def first(self) -> str:
        return self.typed[0] if self.typed else ""

    @property
    def second(self) -> str:
        return self.typed[1] if len(self.typed) > 1 else ""

    @property
    def is_changed(self) -> bool:
        return self.typed not in (self.shown, self.current)

    @property
    def is_contested(self) -> bool:
        return self.is_changed and self.current != self.shown

    @property
    def is_removed(self) -> bool:
        return bool(self.shown) and not self.typed

    @property
    def shown_json(self) -> str:
        return json.dumps(self.shown, ensure_ascii=False)

    def caught_up(self) -> "Entry":
        """What the designer has not touched follows the draft."""
        return self if self.is_changed else replace(self, shown=self.current, typed=self.current)


def entries_sent(form: QueryDict, current: Mapping[str, Texts]) -> list[Entry]:
    """As they were drawn, and then those that colleagues have added."""
    sent = {
        name: Entry(name, _read_shown(str(form[field])), texts(form.getlist(name)), current.get(name, ()))
        for field in form
        if (name := field.removeprefix(_SHOWN)) != field
    }
    return [*sent.values(), *(Entry(name, (), (), now) for name, now in current.items() if name not in sent)]


def _read_shown(field: str) -> Texts:
    try:
        return texts(json.loads(field))
    except (ValueError, TypeError, AttributeError, RecursionError) as bad:
        raise BadRequest from bad
