"""A rule for djLint. A pattern would not do: djLint skips its matches in comments, <pre> and blocktranslate."""

from typing import Any

LIMIT = 120


def run(*, rule: dict[str, str], html: str, **_: Any) -> list[dict[str, str]]:
    return [
        {"code": rule["name"], "line": f"{number}:{LIMIT}", "match": line.strip()[:20], "message": rule["message"]}
        for number, line in enumerate(html.splitlines(), 1)
        if len(line) > LIMIT
    ]
