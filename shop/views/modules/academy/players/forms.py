"""Fields that the simulator, the targets and goal seek share."""

from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from economy.modules.academy.simulate.running import find_persona
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.picker import RowField


def persona_field(draft: Draft) -> forms.Field:
    snapshot = snapshot_of(draft)
    # The persona that the team has set targets for matters most.
    aimed_at = next((target.persona for target in snapshot[TARGETS]), None)
    return RowField(draft, snapshot[PERSONAS], partial(find_persona, snapshot), label=_("Persona"), initial=aimed_at)


def wanted_field_name(step: int) -> str:
    return f"step{step}"
