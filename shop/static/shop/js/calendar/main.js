// Lays the timeline out, and saves the bars that are dragged or moved by keyboard. Any answer redraws the whole
// calendar, so a bar is always looked up by its id.
import { csrfToken, element, shortcutLetter } from "../dom.js";
import { readSpan, shiftOf, timeAt } from "./spans.js";

const KEYS_SETTLE_MS = 500;
const DRAG_STARTS_PX = 4;
const timeline = () => document.getElementById("timeline");
const dayCount = () => Number(timeline().dataset.days);
/** @type {Map<string, [number, number]>} By a bar's id, the days that its start and end are moved but not yet sent. */
const moved = new Map();
/** @type {{ x: number, id?: string, edge?: string, day?: number, isDragging?: boolean } | null} */
let held = null;
let sending = Promise.resolve();
let keysTimer = 0;
let scrollTop = 0;

/** @param {HTMLElement} node @param {[number, number]} span */
function place(node, [start, end]) {
  const [days, within] = [dayCount(), (/** @type {number} */ day) => Math.min(Math.max(day, 0), dayCount())];
  node.style.left = `${(within(start) / days) * 100}%`;
  node.style.setProperty("--length", `${((within(end) - within(start)) / days) * 100}%`);
  node.classList.toggle("from-before", start < 0);
  node.classList.toggle("goes-on", end > days);
  node.classList.toggle("far-right", start > days * 0.85);
  node.classList.toggle("outside", start === end && start !== within(start));
}

/** @param {HTMLElement} node @returns {[number, number]} */
function spanOf(node) {
  const [[start, end], [startBy, endBy]] = [readSpan(node.dataset.span), moved.get(node.id) ?? [0, 0]];
  return [start + startBy, node.dataset.ends === "" ? end : end + endBy];
}

function layOut() {
  for (const node of timeline().querySelectorAll("[data-span]")) place(node, spanOf(node));
}

/** @param {[number, number]} span @param {boolean} hasEnd */
function say([start, end], hasEnd = true) {
  const { first } = timeline().dataset;
  document.getElementById("timeline-moving").textContent =
    `${timeAt(first, start)} – ${hasEnd ? timeAt(first, end) : ""}`;
}

/** @param {HTMLElement} bar @param {[number, number]} days */
function move(bar, days) {
  moved.set(bar.id, days);
  place(bar, spanOf(bar));
  say(spanOf(bar), Boolean(bar.dataset.ends));
}

/** One after another, each with what the page holds at its turn.
 * @param {() => object | undefined} valuesNow */
function send(valuesNow) {
  const post = async () => {
    const values = valuesNow();
    if (!values) return;
    const context = { source: document.body, target: "#calendar" };
    await htmx.ajax("POST", timeline().dataset.address, {
      ...context,
      values: { ...values, csrfmiddlewaretoken: csrfToken() },
    });
  };
  // The page says by itself why a request failed.
  sending = sending.then(post).then(layOut, layOut);
}

/** @param {string} id */
function saveMove(id) {
  send(() => {
    const [bar, days] = [document.getElementById(id), moved.get(id)];
    moved.delete(id);
    if (!bar || !days?.some(Boolean)) return;
    const { uid, starts, ends } = bar.dataset;
    bar.dataset.span = `${readSpan(bar.dataset.span)
      .map((day, at) => day + days[at])
      .join(" ")}`;
    return { do: "move", uid, starts_by: days[0], ends_by: days[1], seen_starts: starts, seen_ends: ends };
  });
}

const daysAt = (/** @type {number} */ x) => {
  const { left, width } = timeline().querySelector(".lane-track").getBoundingClientRect();
  return ((x - left) / width) * dayCount();
};

/** Whole days, from where the pointer went down in the lane for new events.
 * @param {number} x @returns {[number, number]} */
function drawnSpan(x) {
  const [one, other] = [Math.floor(daysAt(held.x)), Math.min(Math.max(Math.floor(daysAt(x)), 0), dayCount() - 1)];
  return [Math.min(one, other), Math.max(one, other) + 1];
}

document.addEventListener("pointerdown", ({ target, button, clientX }) => {
  const bar = target.closest(".bar[data-uid]");
  if (button === 0 && (bar || target.id === "new-lane")) held = { x: clientX, id: bar?.id, edge: target.dataset.edge };
});

document.addEventListener("pointermove", ({ clientX }) => {
  if (!held || (!held.isDragging && Math.abs(clientX - held.x) < DRAG_STARTS_PX)) return;
  held.isDragging = true;
  const bar = document.getElementById(held.id ?? "");
  if (bar) {
    const [start, end] = readSpan(bar.dataset.span);
    const days = Math.round(daysAt(clientX) - daysAt(held.x));
    move(bar, shiftOf([start, bar.dataset.ends ? end : Infinity], held.edge, days));
  } else if (!held.id) {
    const sketch = element("span", { className: "bar sketch" });
    document.getElementById("new-lane").replaceChildren(sketch);
    place(sketch, drawnSpan(clientX));
    say(drawnSpan(clientX));
  }
});

document.addEventListener("pointerup", ({ clientX }) => {
  if (held && !held.id) {
    const [starts, ends] = drawnSpan(clientX).map((day) => timeAt(timeline().dataset.first, day));
    location.assign(`${document.getElementById("new-lane").dataset.url}&${new URLSearchParams({ starts, ends })}`);
  } else if (held?.isDragging) {
    saveMove(held.id);
    // The click that ends a drag is not one on the bar's link.
    const ignore = (/** @type {Event} */ event) => event.preventDefault();
    addEventListener("click", ignore, true);
    setTimeout(() => removeEventListener("click", ignore, true));
  }
  held = null;
});

function letGo() {
  if (!held) return;
  moved.delete(held.id);
  held = null;
  document.getElementById("new-lane").replaceChildren();
  document.getElementById("timeline-moving").textContent = "";
  layOut();
}
document.addEventListener("pointercancel", letGo);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") letGo();
  const letter = event.target.matches("input, textarea") ? null : shortcutLetter(event);
  const step = letter === "y" || (letter === "z" && event.shiftKey) ? "redo" : letter === "z" && "undo";
  const bar = event.altKey || event.ctrlKey || event.metaKey ? null : event.target.closest(".bar[data-uid]");
  const days = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) document.querySelector(`[data-do="${step}"]`)?.click();
  if (!bar || !days || (event.shiftKey && !bar.dataset.ends)) return;
  event.preventDefault();
  const [before, more] = [moved.get(bar.id) ?? [0, 0], shiftOf(spanOf(bar), event.shiftKey && "ends", days)];
  move(bar, [before[0] + more[0], before[1] + more[1]]);
  clearTimeout(keysTimer);
  keysTimer = setTimeout(saveMoves, KEYS_SETTLE_MS);
});

function saveMoves() {
  for (const id of moved.keys()) if (id !== held?.id) saveMove(id);
}

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-do]")?.dataset.do;
  if (step) saveMoves();
  if (step) send(() => ({ do: step }));
  const preset = target.closest("button[data-starts]");
  for (const name of preset ? ["starts", "ends"] : []) {
    const field = /** @type {Form} */ (preset.form).elements[name];
    field.value = preset.dataset[name];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

const lanes = () => document.querySelector(".timeline-lanes");
document.addEventListener("htmx:beforeSwap", () => (scrollTop = lanes().scrollTop));
document.addEventListener("htmx:afterSwap", () => {
  layOut();
  lanes().scrollTop = scrollTop;
});
// Settling puts back the classes that the server gave.
document.addEventListener("htmx:afterSettle", layOut);
layOut();
const chosen = document.querySelector(".bar[aria-current]")?.closest(".lane");
if (chosen) lanes().scrollTop = chosen.offsetTop - lanes().clientHeight / 2;
