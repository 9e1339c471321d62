"""The fields of the questions about currencies, upgrade tracks and earners."""

import re
from typing import Any

from django import forms

from economy.columns import between, decimal
from economy.messages import Message
from economy.numbers import BadValue
from economy.values import read_value

MOST_RATES = 5


class AmountField(forms.Field):
    """A number of 0 or more, read as a cell is. Blank is None."""

    def __init__(self, label: Message, placeholder: object = "", **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "placeholder": placeholder})
        super().__init__(label=str(label), required=False, widget=widget, **options)

    def to_python(self, value: Any) -> Any:
        return None if value is None else _number(value, least=0)


class RatesField(forms.Field):
    def to_python(self, value: Any) -> list[float]:
        words = [word for word in re.split(r"[\s,;]+", value or "") if word]
        if len(words) > MOST_RATES:
            raise forms.ValidationError(str(Message("Give at most {count}.", count=MOST_RATES)))
        return [_number(word, least=None) for word in words]


def _number(raw: object, least: float | None) -> float:
    try:
        number = read_value(between(least, None, decimal(Message("The field"))), raw)
    except BadValue as bad:
        raise forms.ValidationError(str(bad.message)) from None
    assert isinstance(number, float)
    return number
