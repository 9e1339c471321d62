// The drop-down under an open cell, for choices and references.
import { element } from "../dom.js";
import { config } from "./config.js";

const list = document.getElementById("cell-options");
/** @type {Choice[]} */
let options = [];
/** @type {string | null} */
let listedWord = null;
let highlighted = -1;
let turn = 0;

export const optionsAreOpen = () => !list.hidden;
export const highlightedOption = () => (list.hidden ? undefined : options[highlighted]?.[0]);

export function closeOptions() {
  turn += 1;
  listedWord = null;
  list.hidden = true;
}

/** @param {Column} column @param {string} typed @param {(value: string) => void} pick */
export async function openOptions(column, typed, pick) {
  if (!column.choices.length && !column.refersTo) return;
  const mine = ++turn;
  const word = typed.normalize("NFC").trim().toLowerCase();
  highlighted = -1;
  // An input method types its last syllable again just before Enter or an arrow, which cannot wait for the server.
  if (word !== listedWord) {
    const found = column.refersTo
      ? await references(column, word)
      : column.choices.filter((texts) => texts.some((text) => text.toLowerCase().includes(word)));
    if (mine !== turn) return;
    [options, listedWord] = [found, word];
    list.replaceChildren(...options.map((option) => optionLine(column, option, pick)));
    list.hidden = !options.length;
  }
  // A word is completed only where it can mean one thing, and a number never is: 1 must not become 12.
  const starting = options.filter((texts) => texts.some((text) => text.toLowerCase().startsWith(word)));
  highlight(word && !column.numeric && starting.length === 1 ? options.indexOf(starting[0]) : -1);
}

/** @param {number} offset */
export function moveHighlight(offset) {
  highlight(Math.max(0, Math.min(highlighted + offset, options.length - 1)));
}

/** @param {number} index */
function highlight(index) {
  highlighted = index;
  for (const [position, line] of [...list.children].entries()) line.ariaSelected = String(position === index);
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

/** @param {Column} column @param {Choice} option @param {(value: string) => void} pick */
function optionLine(column, [value, label], pick) {
  const [first, second] = column.refersTo ? [value, label] : [label, value];
  const aside =
    first.toLowerCase() !== second.toLowerCase() && element("span", { className: "text-secondary" }, ` ${second}`);
  const onmousedown = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    pick(value);
  };
  return element("div", { role: "option", onmousedown }, first, aside);
}

/** @param {Column} column @param {string} word */
async function references(column, word) {
  try {
    const address = `${config.url}options/?${new URLSearchParams({ column: column.name, q: word })}`;
    return (await (await fetch(address, { headers: { Accept: "application/json" } })).json()).options ?? [];
  } catch {
    return []; // The id can still be typed.
  }
}
