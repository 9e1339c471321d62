"""A page's question, read from its address, and the fields that any module's questions use."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from economy.tables.values import clean_text
from economy.text.messages import Explained, Message
from economy.text.numbers import BadValue, Unit, read_within


class WholeField(forms.Field):
    """Read as a cell with this `unit` is. A text box, because type="number" cannot hold “1,500” or “7층”."""

    def __init__(self, low: int, high: int, unit: Unit | None = None, **options: Any) -> None:
        attrs = {"inputmode": "numeric", "autocomplete": "off", "data-least": low, "data-most": high}
        super().__init__(widget=forms.TextInput(attrs), **options)
        self.low, self.high, self.unit = low, high, unit

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return int(read_within(value, self.low, self.high, unit=self.unit))
        except BadValue as bad:
            raise forms.ValidationError(str(bad.message)) from None


class OptionalWholeField(WholeField):
    """Blank is None: the row decides, and the placeholder says what."""

    def __init__(
        self, label: Message, low: int, high: int, placeholder: object = None, unit: Unit | None = None
    ) -> None:
        super().__init__(low, high, unit, label=str(label), required=False)
        if placeholder is not None:
            self.widget.attrs["placeholder"] = placeholder


class FlagField(forms.BooleanField):
    """Off for `0` and `false` too, which a check box alone would take for on."""

    class Box(forms.CheckboxInput):
        def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
            return str(data.get(name) or "").lower() not in ("", "0", "false", "no", "off")

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=self.Box({"value": 1}), **options)


class ReadField(forms.CharField):
    """Text that `read` turns into a value, or refuses with its reason. None when it is blank."""

    def __init__(self, read: Callable[[str], object], attrs: dict[str, object], **options: Any) -> None:
        super().__init__(widget=forms.TextInput(attrs), **options)
        self.read = read

    def clean(self, value: Any) -> object:
        text = super().clean(value)
        try:
            return self.read(clean_text(text)) if text else None
        except Explained as wrong:
            raise forms.ValidationError(str(wrong.message)) from None


class Question(forms.Form):
    """A form read from the address. A field that is left out, or left blank, takes its initial value."""

    use_required_attribute = False

    def __init__(self, query: Mapping[str, Any], **fields: forms.Field) -> None:
        typed = {name: value for name in fields if (value := query.get(name)) and str(value).strip()}
        super().__init__({name: typed.get(name, field.initial) for name, field in fields.items()})
        self.fields.update(fields)
        for field in fields.values():
            # That class would hide a check box's tick.
            if not isinstance(field, FlagField):
                field.widget.attrs.setdefault("class", "form-control form-control-sm")

    def problems(self) -> list[str]:
        return [f"{self.fields[name].label}: {error}" for name, errors in self.errors.items() for error in errors]
