"""The questions that the circle's pages read from their address."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from economy.messages import Message, excerpt
from economy.numbers import BadValue, read_number
from economy.offers import NoSuchShop, circle_of
from economy.schema.shop import BIOMES, Biome
from economy.snapshot import Snapshot
from shop.templatetags.shop import local_name


class WholeField(forms.Field):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        super().__init__(widget=forms.NumberInput({"min": low, "max": high}), **options)
        self.low, self.high = low, high

    def to_python(self, value: Any) -> int:
        try:
            number = int(read_number(value, whole=True))
        except BadValue as bad:
            raise forms.ValidationError(str(bad.message)) from None
        if not self.low <= number <= self.high:
            wrong = Message(
                "“{value}” is not from {low:,} to {high:,}.", value=excerpt(value), low=self.low, high=self.high
            )
            raise forms.ValidationError(str(wrong))
        return number


class FlagField(forms.BooleanField):
    """Off for `0` and `false` too, which a check box alone would take for on."""

    class Box(forms.CheckboxInput):
        def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
            return str(data.get(name) or "").lower() not in ("", "0", "false", "no", "off")

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=self.Box({"value": 1, "class": "form-check-input"}), **options)


class BiomeField(forms.CharField):
    def __init__(self, snapshot: Snapshot, **options: Any) -> None:
        choices = [(biome.id, local_name(biome)) for biome in snapshot[BIOMES]]
        if options.get("required", True):
            options["initial"] = choices[0][0] if choices else ""
        else:
            choices.insert(0, ("", str(_("All"))))
        super().__init__(
            label=_("Biome"), widget=forms.Select({"class": "form-select form-select-sm"}, choices), **options
        )
        self.snapshot = snapshot

    def prepare_value(self, value: Any) -> Any:
        biome = self.snapshot[BIOMES].find(value or "")
        return biome.id if biome else value

    def clean(self, value: Any) -> Biome | None:
        text = super().clean(value)
        try:
            return circle_of(self.snapshot).find_biome(text) if text else None
        except NoSuchShop as wrong:
            raise forms.ValidationError(str(wrong.message)) from None


class Question(forms.Form):
    """A form read from the address. A field that is left out, or left blank, takes its initial value."""

    use_required_attribute = False

    def __init__(self, snapshot: Snapshot, query: QueryDict, **fields: forms.Field) -> None:
        self.snapshot, self.query = snapshot, query
        super().__init__({name: query.get(name) or field.initial for name, field in fields.items()})
        self.fields.update(fields)
        for field in fields.values():
            field.widget.attrs.setdefault("class", "form-control form-control-sm")

    def problems(self) -> list[str]:
        return [f"{self.fields[name].label}: {error}" for name, errors in self.errors.items() for error in errors]


def place_fields(snapshot: Snapshot) -> dict[str, forms.Field]:
    return {
        "floor": WholeField(1, circle_of(snapshot).floor_count, label=_("Floor"), initial=1),
        "biome": BiomeField(snapshot),
        "arcane": FlagField(label=_("Arcane")),
    }
