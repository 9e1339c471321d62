from economy.checks.validation import validate
from tests.building import add, edited
from tests.economy.modules.games import game_of


def game():
    unused = game_of("merchant", ["gem"])
    [warning] = validate(unused)
    return edited(
        unused, add("accepted_warnings", finding=warning.name, fingerprint=warning.fingerprint, reason="Soon")
    )


WORKED = {("accepted_warnings", "Warning"): {"currency-unused currencies gem id": "No price or reward names gem."}}
