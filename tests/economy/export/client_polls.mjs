// Gives one client, of the export in the current folder, each answer in turn, and prints what it has after each.
// An answer is {status, json | text, location, then: the answer after a redirect} or {fault: cut | silent | closed}.
// OWN and OTHER stand for the address of the client's server, and that of a second one.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { createShopClient } = await import(pathToFileURL("shop-client.js"));
const { answers, options } = await json(process.stdin);
let answer, tokens;

function respond(request, response) {
  const { status = 200, text = JSON.stringify(answer.json), location, then, fault } = answer;
  tokens.push(request.headers.authorization);
  answer = then ?? answer;
  if (fault === "silent") return;
  if (fault === "cut") return response.writeHead(200, { "Content-Length": 99 }).write("{", () => response.destroy());
  if (location) response.setHeader("Location", location.replace("OTHER", other));
  response.writeHead(status, { Connection: "close" }).end(text);
}

const servers = [createServer(respond), createServer(respond)];
await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
const [own, other] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
const client = createShopClient({ url: `${own}/`, token: "secret", ...options });
const seen = [];
for (answer of answers) {
  tokens = [];
  if (answer.fault === "closed") servers[0].close();
  const swapped = await client.refresh();
  const error = client.lastError?.message.replaceAll(own, "OWN").replaceAll(other, "OTHER") ?? null;
  seen.push({ swapped, error, tokens, data: client.current?.data });
}
process.stdout.write(JSON.stringify(seen), () => process.exit());
