// A staging server in miniature: its shop is whatever a shopsmith channel serves. docs/staging.md shows how to run it.
import { createServer } from "node:http";
import { createShopClient } from "./shop/shop-client.js";
import { SHOP_DATA } from "./shop/shop-data.js";

const { SHOPSMITH_URL: url, SHOPSMITH_TOKEN: token, PORT = "8100", POLL_MS = "2000" } = process.env;
if (!url || !token) {
  console.error("Set SHOPSMITH_URL to the channel's address, and SHOPSMITH_TOKEN to one of its tokens.");
  process.exit(2);
}

let reported = "";
const client = createShopClient({
  url,
  token,
  // The tables that this server was built with, until the channel has answered.
  initial: SHOP_DATA,
  intervalMs: Number(POLL_MS),
  onUpdate({ release, draft, revision }) {
    console.error(release ? `Serving release ${release}.` : `Serving revision ${revision} of ${draft}.`);
  },
  onError({ message }) {
    if (message !== reported) console.error(`Keeping the last good data. ${message}`);
    reported = message;
  },
});

const pages = new Map([
  ["/", ({ data, shop, ...label }) => ({ ...label, error: client.lastError?.message ?? null })],
  [
    "/gold",
    ({ data, shop }) => data.ACADEMY_GOLD_BASIC_OFFERS.map((id) => ({ id, price: shop.academyBasicGoldPrice(id) })),
  ],
  [
    "/circle",
    ({ data, shop }, query) =>
      shop.generateShopOffers({
        floor: Number(query.get("floor") ?? 1),
        biome: query.get("biome") ?? data.BIOMES[0].id,
        seed: Number(query.get("seed") ?? 0),
        reroll: Number(query.get("reroll") ?? 0),
        arcane: query.has("arcane"),
      }),
  ],
]);

function answer(request) {
  // Read once, so that the whole request sees one state even if new data arrives meanwhile.
  const bundle = client.current;
  try {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const page = pages.get(pathname);
    return page ? [200, page(bundle, searchParams)] : [404, { error: `Try ${[...pages.keys()].join(", ")}.` }];
  } catch (error) {
    return [400, { error: error.message }];
  }
}

await client.start();
const server = createServer((request, response) => {
  const [status, body] = answer(request);
  response.writeHead(status, { "Content-Type": "application/json; charset=utf-8" }).end(JSON.stringify(body));
});
server.listen(Number(PORT), "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
