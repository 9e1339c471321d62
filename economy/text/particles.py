"""A Korean particle's form depends on the sound before it. The catalogue writes both, as in `{item}은(는)`."""

import re
from collections.abc import Mapping

# After a consonant, and after a vowel.
_FORMS = {"은(는)": "은는", "이(가)": "이가", "을(를)": "을를", "과(와)": "과와", "(으)로": ("으로", "로")}
_EITHER = re.compile(f"({'|'.join(map(re.escape, _FORMS))})")
# A particle skips quotation marks and a remark in brackets: 단검(dagger.basic)은.
_SILENT = re.compile(r"(?:\([^()]*\))?”?\Z")
_READ_AS = dict(zip("0123456789%", "영일이삼사오육칠팔구트", strict=True))
# A syllable's code, modulo 28, is its final consonant.
_FINALS, _RIEUL = 28, 8


def fill_in(template: str, params: Mapping[str, object]) -> str:
    """Only the template's own particles are chosen: what fills its holes stays as it is."""
    first, *rest = _EITHER.split(template)
    text = first.format_map(params)
    for either, following in zip(rest[::2], rest[1::2], strict=True):
        text += _form_after(text, either) + following.format_map(params)
    return text


def _form_after(text: str, either: str) -> str:
    last = _SILENT.sub("", text)[-1:]
    syllable = _READ_AS.get(last, last)
    if not "가" <= syllable <= "힣":
        return either  # There is no telling how a word in Latin letters is said.
    final = (ord(syllable) - ord("가")) % _FINALS
    return _FORMS[either][final == 0 or (final == _RIEUL and either == "(으)로")]
