// Every formula box of a page (shop/formulas/box.html): completes names, shows the function's arguments, and marks the
// place that shop/formulas/fault.html names. Enter sends the event "formula-entered" instead of starting a line.
import { element } from "../dom.js";
import { callAt, completions, insertion, parameterOf, spotAt } from "./completion.js";
import { namesAfter, namesIn } from "./vocabulary.js";

const BOX = ".formula-box textarea";
const MOST_LISTED = 100;
const SIGNS = { column: "▥", constant: "π", table: "▦", function: "ƒ" };
/** @type {{ box: HTMLTextAreaElement, spot: Spot, options: Completion[], highlighted: number } | null} */
let list = null;
/** The text and caret that the list was made for. An input method types its last syllable again before an arrow. */
let listedAt = "";
/** A name that has just been chosen is not offered again. */
let isFinishing = false;

/** @param {HTMLTextAreaElement} box @param {string} name */
const partOf = (box, name) => box.closest(".formula-box").querySelector(`.formula-${name}`);
const placeIn = (/** @type {HTMLTextAreaElement} */ box) => `${box.id} ${box.selectionEnd} ${box.value}`;

/** A form that lets the table be chosen has a field `table`.
 * @param {HTMLTextAreaElement} box */
const tableOf = (box) => box.dataset.table || (box.closest("form")?.elements.table?.value ?? "");

/** The copy under the text gives the box its height, and carries the mark.
 * @param {HTMLTextAreaElement} box */
export function drawBox(box) {
  const { before, part, after } = document.querySelector(`[data-fault-of="${box.id}"]`)?.dataset ?? {};
  const isAtFault = `${before}${part}${after}` === box.value;
  // What is missing at the end has no letters to mark.
  const pieces = isAtFault ? [before, element("mark", {}, part || " "), after] : [box.value];
  partOf(box, "copy").replaceChildren(...pieces, "\u200b");
  box.ariaInvalid = String(isAtFault);
}

/** @param {HTMLTextAreaElement} box */
async function showUsage(box) {
  const names = await namesIn(box.dataset.names);
  const call = callAt(box.value, box.selectionEnd);
  const used = names.find(({ kind, name }) => kind === "function" && name === call?.name);
  const usage = partOf(box, "usage");
  if (!used) return usage.replaceChildren(usage.dataset.otherwise);
  const current = parameterOf(used.parameters, call.argument);
  const words = used.parameters.flatMap((each, at) => [
    at ? ", " : "",
    element(at === current ? "b" : "span", {}, each),
  ]);
  usage.replaceChildren(element("code", {}, `${used.name}(`, ...words, ")"), ` ${used.about}`);
}

/** Unless `asked`, only where a name has been begun.
 * @param {HTMLTextAreaElement} box */
export async function offerNames(box, { asked = false } = {}) {
  const [place, spot] = [placeIn(box), spotAt(box.value, box.selectionEnd)];
  if (list && place === listedAt) return;
  if (!spot || !(asked || spot.word || spot.bracketed || spot.path.length)) return closeList();
  const options = completions(await namesAfter(box.dataset.names, tableOf(box), spot.path), spot).slice(0, MOST_LISTED);
  if (place !== placeIn(box) || document.activeElement !== box) return;
  closeList();
  if (!options.length) return;
  [list, listedAt] = [{ box, spot, options, highlighted: -1 }, place];
  const menu = partOf(box, "options");
  menu.replaceChildren(...options.map(optionLine));
  menu.hidden = false;
  highlight(spot.word || spot.path.length ? 0 : -1);
}

/** @param {Completion} option @param {number} index */
function optionLine(option, index) {
  const { kind, name, titles, parameters, about } = option.name;
  const otherName = option.text === option.name.text ? titles[0]?.[0] : name;
  const onmousedown = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    take(option);
  };
  return element(
    "div",
    { id: `${list.box.id}-option-${index}`, role: "option", onmousedown },
    element("i", { ariaHidden: "true" }, SIGNS[kind]),
    element("code", {}, option.text, parameters && element("span", {}, `(${parameters.join(", ")})`)),
    element("span", {}, [otherName, about].filter(Boolean).join(" · ")),
  );
}

/** @param {number} index */
function highlight(index) {
  list.highlighted = index;
  const lines = [...partOf(list.box, "options").children];
  for (const [at, line] of lines.entries()) line.ariaSelected = String(at === index);
  if (!lines[index]) return;
  lines[index].scrollIntoView({ block: "nearest" });
  list.box.setAttribute("aria-activedescendant", lines[index].id);
}

function closeList() {
  if (!list) return;
  partOf(list.box, "options").hidden = true;
  list.box.removeAttribute("aria-activedescendant");
  list = null;
}

/** Whether that has changed the text.
 * @param {Completion} option */
function take(option) {
  const { box, spot } = list;
  // Ends a syllable that is being composed, which would otherwise be typed again behind the name.
  box.blur();
  box.focus();
  closeList();
  const text = insertion(option, box.value.slice(spot.end));
  if (text.toLowerCase() === box.value.slice(spot.start, spot.end).toLowerCase()) return false;
  box.setSelectionRange(spot.start, spot.end);
  isFinishing = !text.endsWith(".");
  // Unlike setting the value, this leaves Ctrl+Z working.
  document.execCommand("insertText", false, text);
  isFinishing = false;
  return true;
}

/** Whether the key was used.
 * @param {HTMLTextAreaElement} box @param {KeyboardEvent} event */
function pressed(box, { key, shiftKey, ctrlKey }) {
  if (list && listedAt !== placeIn(box)) closeList();
  const [step, chosen] = [{ ArrowDown: 1, ArrowUp: -1 }[key], list?.options[list.highlighted]];
  if (list && step) highlight(Math.max(0, Math.min(list.highlighted + step, list.options.length - 1)));
  else if (list && key === "Escape") closeList();
  else if (key === "Enter" && shiftKey) document.execCommand("insertText", false, "\n");
  else if (key === "Enter")
    (chosen && take(chosen)) || box.dispatchEvent(new Event("formula-entered", { bubbles: true }));
  else if (key === "Tab" && chosen && !shiftKey) take(chosen);
  else if ((key === " " && ctrlKey) || (step > 0 && box.selectionEnd === box.value.length))
    offerNames(box, { asked: true });
  else return false;
  return true;
}

/** @template {keyof DocumentEventMap} Name
 * @param {Name} name @param {(box: HTMLTextAreaElement, event: DocumentEventMap[Name]) => unknown} listener */
function onBox(name, listener) {
  document.addEventListener(name, (event) => {
    const box = event.target instanceof Element && event.target.closest(BOX);
    if (box && !box.readOnly) listener(box, event);
  });
}

onBox("keydown", (box, event) => pressed(box, event) && event.preventDefault());
onBox("input", (box) => {
  drawBox(box);
  if (!isFinishing) offerNames(box);
});
onBox("focusin", (box) => namesAfter(box.dataset.names, tableOf(box), []));
onBox("focusout", closeList);
onBox("pointerdown", closeList);
for (const name of /** @type {const} */ (["focusin", "input", "keyup", "click"])) onBox(name, showUsage);

const drawBoxes = () => document.querySelectorAll(BOX).forEach(drawBox);
document.addEventListener("htmx:afterSwap", drawBoxes);
drawBoxes();
