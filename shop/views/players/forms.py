"""Fields that the simulator and goal seek share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from economy.schema.players import PERSONAS, TARGETS, Persona
from economy.simulate import CannotSimulate, find_persona
from economy.snapshot import Snapshot
from shop.templatetags.shop import local_name


class PersonaField(forms.CharField):
    def __init__(self, snapshot: Snapshot) -> None:
        choices = [(persona.id, local_name(persona)) for persona in snapshot[PERSONAS]]
        # The persona that the team has set targets for matters most.
        aimed_at = [target.persona for target in snapshot[TARGETS]]
        super().__init__(
            label=_("Persona"),
            initial=next(iter([*aimed_at, *dict(choices)]), ""),
            widget=forms.Select({"class": "form-select form-select-sm"}, choices),
        )
        self.snapshot = snapshot

    def prepare_value(self, value: Any) -> Any:
        persona = self.snapshot[PERSONAS].find(value or "")
        return persona.id if persona else value

    def clean(self, value: Any) -> Persona:
        try:
            return find_persona(self.snapshot, value or "")
        except CannotSimulate as wrong:
            raise forms.ValidationError(str(wrong.message)) from None
