// Prints the median seconds of the first dataAt in each period, and of a later one for another player.
import { readFileSync } from "node:fs";
import { dataAt } from "./shop-runtime.js";

const CALLS = 2000;
const data = JSON.parse(readFileSync("shop-data.json", "utf8"));
const players = Array.from({ length: CALLS }, (_, number) => `player${number}`);
const [first, later] = [[], []];
for (const now of new Set(process.argv.slice(2).map(Number))) {
  let start = performance.now();
  dataAt(data, now, "first");
  first.push(performance.now() - start);
  start = performance.now();
  for (const player of players) dataAt(data, now + 1, player);
  later.push((performance.now() - start) / CALLS);
}
for (const times of [first, later]) console.log(times.sort((a, b) => a - b)[times.length >> 1] / 1000);
