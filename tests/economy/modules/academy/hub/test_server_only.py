"""The hub has no test vectors, so what its functions are declared to read is tried here."""

from economy.export import data_file
from economy.export.left_out import client_view, left_out
from economy.export.runtime_part import Runtime
from economy.export.vectors import cases_of
from economy.modules.academy.hub import to_save
from tests.building import edited
from tests.economy.export.test_server_only import every_mark, mark, with_stand_ins
from tests.economy.modules.academy.hub.playing import random_game
from tests.economy.modules.academy.hub.test_runtime import with_scrap_on_sale
from tests.typescript import AS_MODULES, node, tsc, write_export

DIFFERING = """
function answers(data, gone) {
  const made = shop.createShop(JSON.parse(data));
  return given.calls.map(([name, ...rest]) => (gone.includes(name) ? null : JSON.stringify(made[name](...rest))));
}
const right = answers(given.data, []);
return given.views.map(({ data, gone }) => [...new Set(
  answers(data, gone).flatMap((answer, at) => (answer === null || answer === right[at] ? [] : [given.calls[at][0]])),
)]);
"""


def hub_calls(game):
    yield from (["newHub"], ["settleTrialOchlToVault", 90, 48], *(["walletCapacity", step] for step in range(18)))
    for seed in range(20):
        for turn, (hub, (name, *arguments), _) in enumerate(random_game(game, seed)):
            save = to_save(hub)
            yield [name, save, *arguments]
            if turn % 10 == 0:
                yield from (
                    [each, save] for each in ("circleOffers", "lostOnReturn", "migrateOchlWalletsFromWarehouse")
                )
                yield from (["quoteBulkSale", save, 2, True], ["activeCarriages", save, 0])


def test_whatever_is_marked_the_hubs_functions_that_stay_answer_as_on_the_server(tmp_path):
    game = with_scrap_on_sale()
    calls, marks = list(hub_calls(game)), list(every_mark(game))
    tried = {name for name, *_ in calls} | {case.function for case in cases_of(game, 1)}
    assert tried >= {name for part in game.parts(Runtime) for name in part.functions.split()}
    views = [client_view(edited(game, mark(*each))) for each in marks]
    sent = [
        {"data": data_file(with_stand_ins(view, game.declared)).decode(), "gone": left_out(view).functions}
        for view in views
    ]
    undeclared = sent[marks.index(("wallet_ladder", "cost"))] | {"gone": []}
    assert tsc(write_export(game, tmp_path), *AS_MODULES, "index.ts") == ""
    given = {"data": data_file(game).decode(), "calls": calls, "views": [*sent, undeclared]}
    *differing, noticed = node(tmp_path, DIFFERING, given)
    assert {each: names for each, names in zip(marks, differing, strict=True) if names} == {}
    assert noticed == ["upgradeWallet"]
