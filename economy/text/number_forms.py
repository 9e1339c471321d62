"""How a team's files write numbers, given by how they would write 1234.5."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from economy.text.numbers import DecimalMark

CURRENCY_SIGN = "(?:(?:[A-Z]{1,2})?[$]|[€£¥₩₹₽₺₫฿₱￥￦원円元])"
_SAMPLE = re.compile(r"([^\d\-]*)1([,.' \u00a0\u202f]?)234(?:([.,])(50*))?([^\d.,]\D*)?")


@dataclass(frozen=True)
class NumberForm:
    prefix: str
    thousands: str
    mark: str
    # A number has at least this many decimals.
    places: int
    suffix: str

    @classmethod
    def shown_by(cls, sample: str) -> Self | None:
        """`1234.5` writes 2 as `2`, `1234.50` as `2.00`, and `1234.0` as `2.0`."""
        one_place = re.search(r"234[.,]0(?!\d)", sample)
        if not (found := _SAMPLE.fullmatch(re.sub(r"(?<=234[.,])0", "5", sample))) or found[2] == found[3]:
            return None
        places = len(found[4] or "")
        mark = found[3] or ("," if found[2] == "." else ".")
        return cls(found[1], found[2], mark, places if places > 1 or one_place else 0, found[5] or "")

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(CURRENCY_SIGN, (self.prefix + self.suffix).strip()))

    def written(self, digits: str) -> str:
        """From a number in full, with a decimal point."""
        whole, _, fraction = digits.removeprefix("-").partition(".")
        if self.thousands:
            first = len(whole) % 3 or 3
            whole = self.thousands.join([whole[:first], *(whole[at : at + 3] for at in range(first, len(whole), 3))])
        fraction = fraction.ljust(self.places, "0")
        return f"{'-' * digits.startswith('-')}{self.prefix}{whole}{fraction and self.mark}{fraction}{self.suffix}"

    def plain(self, text: str, mark: DecimalMark, *, whole: bool) -> str | None:
        """With a decimal point and nothing else, or None for text in another form."""
        if not (found := self._pattern.fullmatch(text.strip())):
            return None
        sign, digits, fraction = found.groups("")
        # People type a decimal point whatever their files have.
        if mark == "." and not whole and digits.count(".") == 1 and text.strip() == sign + digits:
            return None
        fraction = fraction.rstrip("0")
        return sign + digits.replace(self.thousands, "") + (fraction and ".") + fraction

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        prefix, thousands, mark, suffix = map(re.escape, (self.prefix, self.thousands, self.mark, self.suffix))
        grouped = rf"|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+" if thousands else ""
        return re.compile(rf"(-?)(?:{prefix})?(\d+{grouped})(?:{mark}(\d+))?(?:{suffix})?", re.ASCII)
