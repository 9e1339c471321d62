// The drop-down under an open cell, for choices and references. In a list it offers the entry that is being typed.
import { element } from "../dom.js";
import { faceElement } from "../faces.js";
import { fetchSuggestions } from "../suggestions.js";
import { config } from "./config.js";

const list = document.getElementById("cell-options");
/** @type {Option[]} */
let options = [];
/** @type {string | null} */
let listedText = null;
let [highlighted, meant] = [-1, -1];
let turn = 0;

export const optionsAreOpen = () => !list.hidden;
export const highlightedOption = () => (list.hidden ? undefined : options[highlighted]?.text);

export function closeOptions() {
  turn += 1;
  listedText = null;
  list.hidden = true;
}

/** @param {Column} column @param {string} typed @param {(value: string) => void} pick */
export async function openOptions(column, typed, pick) {
  if (!column.choices.length && !column.suggests) return;
  const mine = ++turn;
  const text = typed.normalize("NFC");
  highlight(-1);
  // An input method types its last syllable again just before Enter or an arrow, which cannot wait for the server.
  if (text !== listedText) {
    const address = `${config.url}options/?${new URLSearchParams({ column: column.name })}`;
    const found = column.suggests ? await fetchSuggestions(address, text) : choices(column, text);
    if (mine !== turn) return;
    [options, meant, listedText] = [found.options, found.meant ?? -1, text];
    const note = found.note ? [element("p", { ariaHidden: "true" }, found.note)] : [];
    list.replaceChildren(...options.map((option) => optionLine(option, pick)), ...note);
    list.hidden = !options.length;
  }
  highlight(meant);
}

/** @param {number} offset */
export function moveHighlight(offset) {
  highlight(Math.max(0, Math.min(highlighted + offset, options.length - 1)));
}

/** @param {number} index */
function highlight(index) {
  highlighted = index;
  const lines = list.querySelectorAll("[role=option]");
  for (const [position, line] of lines.entries()) line.ariaSelected = String(position === index);
  lines[index]?.scrollIntoView({ block: "nearest" });
}

/** @param {Option} option @param {(value: string) => void} pick */
function optionLine({ key, name, text, face }, pick) {
  const aside =
    name && name.toLowerCase() !== key.toLowerCase() && element("span", { className: "text-secondary" }, ` ${key}`);
  const onmousedown = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    pick(text);
  };
  return element(
    "div",
    { role: "option", onmousedown },
    face && faceElement(face, config.imagesUrl),
    name || key,
    aside,
  );
}

/** A word is completed only where it can mean one thing.
 * @param {Column} column @param {string} typed @returns {Suggestions} */
function choices(column, typed) {
  const word = typed.trim().toLowerCase();
  const found = column.choices.filter((texts) => texts.some((text) => text.toLowerCase().includes(word)));
  const starting = found.filter((texts) => texts.some((text) => text.toLowerCase().startsWith(word)));
  const offered = found.map(([key, name]) => ({ key, name, text: key }));
  return { options: offered, meant: word && starting.length === 1 ? found.indexOf(starting[0]) : null };
}
