"""What the forms for a table's or a column's definition share: they send what was shown, and save what was tried."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from economy.changes import Delete, Update
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import show_value
from economy.text.messages import Message
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import require_editor
from shop.actions.rule_guard import problems_of_role
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Context, Request
from shop.views.modules.team.trials import Trial

_MOST_FINDINGS = 10


class DefinitionForm:
    def __init__(self, request: Request, draft: Draft, fields: Sequence[Column], shown: Mapping[str, str]) -> None:
        self._request, self._draft, self._fields = request, draft, fields
        self.is_sent = request.method == "POST"
        self.posted = {name: request.POST.get(name, "").replace("\r\n", "\n") for name in request.POST}
        sent_back = {name.removeprefix("seen_"): text for name, text in self.posted.items() if name.startswith("seen_")}
        self.seen = sent_back if self.is_sent else shown
        # By field, the colleague's value that the designer has chosen to save over.
        self._overruled = dict(parse_qsl(self.posted.get("overruled", ""), keep_blank_values=True))
        self.context: Context = {
            "fields": {field.name: field for field in fields},
            "values": self.posted if self.is_sent else shown,
            "seen": self.seen,
        }

    @property
    def values(self) -> dict[str, str]:
        return {
            field.name: show_value(field.name in self.posted) if field.type.is_tick else self.posted.get(field.name, "")
            for field in self._fields
        }

    def update(self, table_name: str, uid: str, values: Mapping[str, str]) -> Update:
        """Only what was changed, so that a colleague's change to another field stays."""
        changed = {name: value for name, value in values.items() if value != self.seen.get(name)}
        return Update(table_name, uid, changed, {**self.seen, **self._overruled})

    def deletion(self, table_name: str, uid: str) -> Delete:
        return Delete(table_name, uid, {**self.seen, **self._overruled})

    def saved(self, trial_in: Callable[[Snapshot], Trial]) -> bool:
        """If it is not, `context` holds what saving would do."""
        if not self.is_sent:
            return False
        require_editor(self._request.user, self._draft)
        if "save" in self.posted:
            with locked(self._draft) as snapshot:
                trial = self._allowed(trial_in(snapshot))
                # Values are overwritten only as they were shown.
                if trial.plan and (not trial.changes_values or self.posted.get("fingerprint") == trial.fingerprint):
                    apply_edits(self._draft, trial.edits, author=self._request.user, door=Door.PAGE)
                    return True
            self.context["outdated"] = bool(trial.plan)
        else:
            trial = self._allowed(trial_in(snapshot_of(self._draft)))
        raised = findings_changed(self._draft.game, trial.plan.before, trial.plan.after)[0] if trial.plan else []
        self.context |= {"raised": raised[:_MOST_FINDINGS], "raised_count": len(raised)} | self._with_conflicts(trial)
        return False

    def _with_conflicts(self, trial: Trial) -> Context:
        """Each names its field, and a tick saves over them all."""
        fields, theirs, problems = {field.name: field for field in self._fields}, {}, list(trial.problems)
        for at, problem in enumerate(problems):
            if problem.conflict and (field := fields.get(problem.column or "")):
                theirs[field.name] = show_value(problem.current)
                message = Message("{item}: {problem}", item=field.label, problem=problem.message)
                problems[at] = replace(problem, message=message)
        overruled = urlencode(self._overruled | theirs)
        return {"change": replace(trial, problems=problems), "overruled": overruled, "is_overruled": not theirs}

    def _allowed(self, trial: Trial) -> Trial:
        problems = trial.plan and problems_of_role(self._draft, trial.plan, self._request.user, Door.PAGE)
        return Trial(trial.snapshot, trial.edits, problems=problems) if problems else trial


def shown_values(fields: Sequence[Column], row: Row | None) -> dict[str, str]:
    return {field.name: show_value(field.of(row) if row else field.default) for field in fields}
