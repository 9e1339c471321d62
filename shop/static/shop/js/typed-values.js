// What a person has typed, ticked or chosen outlives a redraw, until the server has accepted it.
const CONTROLS = "select, textarea, input:not([type=hidden], [type=file])";
const QUIET_MS = 600;
// Control -> the number of the edit that last touched it.
const touched = new WeakMap();
// Request -> the controls that it carries, each with that number at the time.
const carried = new WeakMap();
let edits = 0;
let held = [];
let composing = null;
let putOff = null;

const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const kindOf = (control) =>
  JSON.stringify([control.form?.getAttribute("id"), control.id || control.name, isTick(control) && control.value]);

/** Each control by its form's id, its own id or name, and its place among those that share these. */
function controlsByKey() {
  const kinds = Map.groupBy(document.querySelectorAll(CONTROLS), kindOf);
  return new Map([...kinds].flatMap(([kind, alike]) => alike.map((control, place) => [kind + place, control])));
}

const touchedControls = () => [...document.querySelectorAll(CONTROLS)].filter((control) => touched.has(control));

document.addEventListener("input", ({ target }) => touched.set(target, ++edits), true);

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const form = elt.closest("form");
  const sentWhole = (control) => control.form === form && (elt === form || requestConfig.verb !== "get");
  const sentAlone = (control) => !control.form && requestConfig.formData.has(control.name);
  const sent = touchedControls().filter((control) => (form && sentWhole(control)) || sentAlone(control));
  carried.set(xhr, new Map(sent.map((control) => [control, touched.get(control)])));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (composing && detail.target.contains(composing) && detail.requestConfig.triggeringEvent?.type === "draft-changed") {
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

function putBack(control, heir) {
  if (heir.options && ![...heir.options].some((option) => option.value === control.value)) return;
  if (isTick(control)) heir.checked = control.checked;
  else heir.value = control.value;
  touched.set(heir, touched.get(control));
}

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
