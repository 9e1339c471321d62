"""A question's fields for an amount, and for several rates."""

import re
from typing import Any

from django import forms

from economy.tables.columns import decimal_amount, read_value
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue

MOST_RATES = 5
# “×” is how the page itself writes a rate.
_BETWEEN_ENTRIES = re.compile(r"[;；、×]|[,，](?!\d)")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}\s\d{3}(?![\d.,])")
_DECIMALS_IN_A_ROW = re.compile(r"\d*\.\d+(,\d*\.\d+)+")


class AmountField(forms.Field):
    """A number of 0 or more, read as a cell is. Blank is None."""

    def __init__(self, label: Message, placeholder: object = "", **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "placeholder": placeholder})
        super().__init__(label=str(label), required=False, widget=widget, **options)

    def to_python(self, value: Any) -> Any:
        return None if value is None else _number(value, least=0)


class RatesField(forms.Field):
    """Several numbers, each read as a cell is: “1,500” is one, and “1, 500” is two."""

    def to_python(self, value: Any) -> list[float]:
        words = [word for entry in _BETWEEN_ENTRIES.split(value or "") for word in _numbers_in(entry.strip())]
        if len(words) > MOST_RATES:
            raise forms.ValidationError(str(Message("Give at most {count}.", count=MOST_RATES)))
        return [_number(word, least=None) for word in words]


def _numbers_in(entry: str) -> list[str]:
    if _SPACED_THOUSANDS.search(entry):
        message = Message(
            "“{value}” could be one number or several. Put a comma and a space between numbers.", value=excerpt(entry)
        )
        raise forms.ValidationError(str(message))
    words = re.split(r"(?<=\d)\s+(?=[-+.\d])", entry) if entry else []
    return [part for word in words for part in (word.split(",") if _DECIMALS_IN_A_ROW.fullmatch(word) else [word])]


def _number(raw: object, least: float | None) -> float:
    try:
        number = read_value(decimal_amount(Message("The field"), minimum=least), raw)
    except BadValue as bad:
        raise forms.ValidationError(str(bad.message)) from None
    assert isinstance(number, int | float)
    return float(number)
