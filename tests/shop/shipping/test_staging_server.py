"""The exported client and the example server, under Node."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from time import monotonic, sleep
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from shop.actions.channels import point_channel, roll_back
from tests.building import add, edited, sample_snapshot
from tests.server import get, real_server
from tests.shop.shipping.steps import bearer, bundle_url, channel, release, set_price
from tests.typescript import tsc, write_export

# Serves each answer in turn to one client, and prints what the client has after each.
ANSWERS = """
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createShopClient } from "./shop/shop-client.js";

const good = readFileSync("shop/shop-data.json", "utf8");
const cheap = { ...JSON.parse(good), ACADEMY_GOLD_BASIC_PRICES: { "dagger.basic": 9 } };
const altered = (change) => JSON.stringify({ ...cheap, ...change });
const whole = (status, body) => (response) => response.writeHead(status, { ETag: '"x"' }).end(body);
const answers = {
  good: whole(200, good),
  unchanged: whole(304),
  page: whole(200, "<html>Sign in</html>"),
  empty: whole(200, ""),
  nothing: whole(200, "null"),
  half: whole(200, good.slice(0, 9000)),
  failing: whole(500, altered({})),
  revoked: whole(401, "{}"),
  newer: whole(200, altered({ offerAlgorithm: 2 })),
  itemless: whole(200, altered({ ITEM_DEFS: undefined })),
  mistyped: whole(200, altered({ TIERS: [{ tier: 1, price: "cheap", arcanePercent: 100 }] })),
  cut: (response) => response.writeHead(200, { "Content-Length": 1e6 }).write(good, () => response.destroy()),
  silent: () => {},
  mended: whole(200, altered({ addedLater: true })),
};
let answer;
const server = createServer((request, response) => answer(response));
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const client = createShopClient({ url: `http://127.0.0.1:${server.address().port}/`, token: "t", timeoutMs: 1500 });
const seen = {};
for (const name in answers) {
  answer = answers[name];
  const swapped = await client.refresh();
  seen[name] = [swapped, client.current.shop.academyBasicGoldPrice("dagger.basic"), Boolean(client.lastError)];
}
console.log(JSON.stringify(seen));
process.exit();
"""


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    source = settings.ROOT / "examples" / "staging-server"
    shutil.copytree(source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("shop"))
    write_export(sample_snapshot(), folder / "shop")
    assert tsc(folder, "--project", ".", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes") == ""
    return folder


@contextmanager
def running(example, url, token):
    variables = os.environ | {"SHOPSMITH_URL": url, "SHOPSMITH_TOKEN": token, "PORT": "0", "POLL_MS": "50"}
    with subprocess.Popen(
        ["node", "server.mjs"], cwd=example, env=variables, stdout=subprocess.PIPE, text=True
    ) as node:
        try:
            yield urlsplit(node.stdout.readline()).netloc
        finally:
            node.terminate()


def soon(address, path, condition):
    deadline = monotonic() + 30
    while not condition(answer := json.loads(get(address, path)[1])):
        assert monotonic() < deadline, answer
        sleep(0.02)


def test_the_client_compiles_for_a_game_without_the_shop(sample, tmp_path):
    shopless = edited(sample, add("modules", module="shop", on=False), add("modules", module="currencies", on=True))
    assert tsc(write_export(shopless, tmp_path), "--noEmit", "--lib", "es2015", "shop-client.ts") == ""
    assert "BALANCE" not in (tmp_path / "shop-client.ts").read_text(encoding="utf-8")


def test_the_client_keeps_the_last_good_data_whatever_it_is_answered(example):
    command = ["node", "--input-type=module", "--eval", ANSWERS]
    seen = json.loads(subprocess.run(command, cwd=example, capture_output=True, check=True).stdout)
    fine = {"good": [True, 220, False], "unchanged": [False, 220, False], "mended": [True, 9, False]}
    assert seen == {name: [False, 220, True] for name in seen} | fine
    assert len(seen) == 14


@pytest.mark.django_db(transaction=True)
def test_the_example_serves_an_edit_then_the_rollback_and_outlives_the_dashboard(example, draft, command):
    def sells_the_dagger_for(price):
        soon(game, "/gold", lambda shelf: shelf[0] == {"id": "dagger.basic", "price": price})

    staging, token = channel(draft, "staging"), bearer(draft, "staging").split()[1]
    point_channel(staging, release(draft), author=None)
    point_channel(staging, draft, author=None)
    with (
        real_server() as dashboard,
        running(example, f"http://{dashboard.address}{bundle_url(draft, 'staging')}", token) as game,
    ):
        sells_the_dagger_for(220)
        set_price(draft, 250)
        sells_the_dagger_for(250)
        set_price(draft, 1)
        soon(game, "/", lambda status: status["behind"] == 1)
        sells_the_dagger_for(250)
        roll_back(staging, author=None)
        sells_the_dagger_for(220)
        dashboard.terminate()
        soon(game, "/", lambda status: status["error"] and status["release"] == 1)
        offers = command("offers", "--floor", 7, "--biome", "forge", "--seed", 5, "--json").json["offers"]
        assert json.loads(get(game, "/circle?floor=7&biome=forge&seed=5")[1]) == offers
