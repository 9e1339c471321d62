// What a person has typed, ticked or chosen outlives a redraw, until the server has accepted it.
const CONTROLS = "select, textarea, input:not([type=hidden], [type=file])";
const QUIET_MS = 600;
/** @type {WeakMap<Control, number>} The number of the edit that last touched each control. */
const touched = new WeakMap();
/** @type {WeakMap<XMLHttpRequest, Map<Control, number>>} What a request carries, each with that number at the time. */
const carried = new WeakMap();
let edits = 0;
/** @type {{ key: string, control: Control, focused: boolean }[]} */
let held = [];
/** @type {HTMLElement | null} */
let composing = null;
let putOff = 0;

const controls = () => /** @type {Control[]} */ ([...document.querySelectorAll(CONTROLS)]);
const isTick = (/** @type {Control} */ control) => control.type === "checkbox" || control.type === "radio";
const kindOf = (/** @type {Control} */ control) =>
  JSON.stringify([control.form?.getAttribute("id"), control.id || control.name, isTick(control) && control.value]);

/** Each control by its form's id, its own id or name, and its place among those that share these. */
function controlsByKey() {
  const kinds = Map.groupBy(controls(), kindOf);
  return new Map([...kinds].flatMap(([kind, alike]) => alike.map((control, place) => [kind + place, control])));
}

const touchedControls = () => controls().filter((control) => touched.has(control));

document.addEventListener("input", ({ target }) => touched.set(target, ++edits), true);

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const form = elt.closest("form");
  /** @param {Control} control */
  const sentWhole = (control) => control.form === form && (elt === form || requestConfig.verb !== "get");
  const sentAlone = (/** @type {Control} */ control) => !control.form && requestConfig.formData.has(control.name);
  const sent = touchedControls().filter((control) => (form && sentWhole(control)) || sentAlone(control));
  carried.set(xhr, new Map(sent.map((control) => [control, touched.get(control)])));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (
    composing &&
    detail.target.contains(composing) &&
    detail.requestConfig.triggeringEvent?.type === "draft-changed"
  ) {
    // A syllable that is half typed cannot be put back.
    detail.shouldSwap = false;
    clearInterval(putOff);
    putOff = setInterval(refreshWhenQuiet, QUIET_MS);
  }
  for (const [control, edit] of detail.xhr.status < 300 ? (carried.get(detail.xhr) ?? []) : []) {
    if (touched.get(control) === edit) touched.delete(control);
  }
  held = [...controlsByKey()]
    .map(([key, control]) => ({ key, control, focused: control === document.activeElement }))
    .filter(({ control, focused }) => focused || touched.has(control));
});

document.addEventListener("htmx:afterSwap", () => {
  const replaced = held.filter(({ control }) => !control.isConnected);
  held = [];
  const heirs = replaced.length ? controlsByKey() : null;
  for (const { key, control, focused } of replaced) {
    const heir = heirs.get(key);
    if (heir && touched.has(control)) putBack(control, heir);
    if (heir && focused) giveFocus(control, heir);
  }
});

/** @param {Control} control @param {Control} heir */
function putBack(control, heir) {
  if (heir.options && ![...heir.options].some((option) => option.value === control.value)) return;
  if (isTick(control)) heir.checked = control.checked;
  else heir.value = control.value;
  touched.set(heir, touched.get(control));
}

/** @param {Control} control @param {Control} heir */
function giveFocus(control, heir) {
  heir.focus({ preventScroll: true });
  if (typeof heir.selectionStart !== "number" || heir.value !== control.value) return;
  heir.setSelectionRange(control.selectionStart, control.selectionEnd, control.selectionDirection);
}

document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", () => (composing = null));

function refreshWhenQuiet() {
  if (composing?.isConnected) return;
  clearInterval(putOff);
  document.body.dispatchEvent(new Event("draft-changed"));
}
