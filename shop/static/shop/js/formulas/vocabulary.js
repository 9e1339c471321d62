// The names that a formula can use. They are fetched once for each revision, so that completing waits for no server.
import { currentStamp } from "../live.js";
import { named } from "./completion.js";

/** @type {Map<string, Promise<FormulaName[]>>} */
const fetched = new Map();
let fetchedFor = "";

/** A table's columns or, with no table, the constants, functions and tables. Without them a box still works.
 * @param {string} url */
export function namesIn(url, table = "") {
  if (fetchedFor !== currentStamp()) fetched.clear();
  fetchedFor = currentStamp();
  if (!fetched.has(table)) {
    const asked = fetch(`${url}?${new URLSearchParams({ table })}`, { headers: { Accept: "application/json" } });
    const names = asked.then(async (response) => [...(await response.json()).names]);
    fetched.set(
      table,
      names.catch(() => {
        fetched.delete(table);
        return /** @type {FormulaName[]} */ ([]);
      }),
    );
  }
  return fetched.get(table);
}

/** Those that can follow these words and their dots, in a formula of this table.
 * @param {string} url @param {string} table @param {string[]} path */
export async function namesAfter(url, table, path) {
  let names = (await Promise.all([table ? namesIn(url, table) : [], namesIn(url)])).flat();
  for (const word of path) {
    const leading = names.filter(({ leadsTo }) => leadsTo);
    const next = named(leading, word)?.leadsTo;
    names = next ? await namesIn(url, next) : [];
  }
  return names;
}
