// Writes a cell's text and marks, and touches the page only where they have changed.
import { element, fill } from "../dom.js";
import { faceElement } from "../faces.js";
import { config } from "./config.js";
import { nameBeside } from "./sheet.js";

const MOST_TARGETS = 12;
const FLASH_MS = 1200;
/** @type {WeakMap<HTMLElement, { content: string, state: string, title: string }>} */
const painted = new WeakMap();

/** @param {HTMLElement} cell @param {string} content @param {unknown[]} marks @param {string} title
 * @param {() => Child[]} [children] */
function repaint(cell, content, marks, title, children) {
  const state = marks.filter(Boolean).join(" ");
  const was = painted.get(cell) ?? { content: null, state: null, title: "" };
  if (was.content === content && was.state === state && was.title === title) return;
  if (was.content !== content) cell.replaceChildren(.../** @type {string[]} */ (children?.() ?? [content]));
  if (was.content !== content && was.state?.includes("computed") && state.includes("computed")) flash(cell);
  if (was.state !== state) cell.dataset.state = state;
  if (was.title !== title) cell.title = title;
  painted.set(cell, { content, state, title });
}

/** The eye is on the cell that was typed in, and would miss those that follow from it.
 * @param {HTMLElement} cell */
function flash(cell) {
  if (!matchMedia("(prefers-reduced-motion)").matches)
    cell.animate({ backgroundColor: "var(--good-soft)", color: "var(--good)", offset: 0 }, FLASH_MS);
}

/** @param {HTMLElement} cell @param {string} text @param {unknown[]} marks */
export const paintCell = (cell, text, marks, title = "") => repaint(cell, text, marks, title);

/** @param {HTMLElement} cell @param {Face[]} faces @param {string} text @param {unknown[]} marks */
export function paintFaces(cell, faces, text, marks, title = "") {
  const children = () => [...faces.map((face) => faceElement(face, config.imagesUrl)), text];
  repaint(cell, faces.length ? `${faces}\0${text}` : text, marks, title, children);
}

/** @param {HTMLElement} cell @param {string} text @param {string} usual @param {unknown[]} marks @param {string} how */
export function paintBesideUsual(cell, text, usual, marks, how) {
  // A dash before a number would read as a minus.
  const was = usual || gettext("empty");
  const title = `${fill(gettext("Usually %(value)s."), { value: was })} ${how}`.trim();
  const children = () => [element("s", {}, was), " ", element("span", {}, text || "—")];
  repaint(cell, `${usual}\0${text}`, marks, title, children);
}

/** Each row's name. Only one that stands alone has room for its key beside it.
 * @param {HTMLElement} cell @param {{ key: string, names: Names, face?: Face }[]} targets @param {unknown[]} marks */
export function paintTargets(cell, targets, marks) {
  const listed = targets.slice(0, MOST_TARGETS);
  const title = targets.some(({ names }) => !names) ? gettext("No row has this key.") : "";
  const children = () => listed.flatMap((target, at) => [at ? ", " : "", targetSpan(target, listed.length === 1)]);
  repaint(cell, listed.length ? `\0${JSON.stringify(listed)}` : "", marks, title, children);
}

/** @param {{ key: string, names: Names, face?: Face }} target @param {boolean} withKey */
function targetSpan(target, withKey) {
  const name = element("span", {}, target.names?.[0] || target.key);
  if (target.face && target.names) name.prepend(faceElement(target.face, config.imagesUrl));
  const span = element("span", { className: target.names ? "target" : "target missing" }, name);
  if (withKey && nameBeside(target)) span.append(" ", element("small", {}, target.key));
  if (target.names) span.title = `${nameBeside(target)} ${target.key}`.trimStart();
  span.dataset.key = target.key;
  return span;
}
