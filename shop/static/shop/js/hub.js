// Sends the hub's moves one after another, each with what stood on the page when its button was pressed.
const game = document.getElementById("game");
/** @type {{ values: Record<string, FormDataEntryValue>, formId?: string | null, event?: Event }[]} */
const waiting = [];
let busy = false;
/** @type {HTMLButtonElement | null} */
let pressed = null;
/** @type {string | null} */
let firstClicked = null;
let doubleClicked = false;

// Opened from the side bar, the address has no player yet, and Back could not return to this one.
// The state is htmx's, which redraws only for an entry that has it.
history.replaceState(history.state, "", game.dataset.address);

/** @param {HTMLButtonElement} button */
function play(button, times = 1) {
  const values = Object.fromEntries(new FormData(button.form, button));
  if (button.dataset.seen) values.seen = button.dataset.seen;
  // What was typed in the form that htmx sends from is let go once the move is accepted.
  const formId = "keepsTyped" in button.dataset ? null : button.form.getAttribute("id");
  waiting.push(...Array(times).fill({ values, formId }));
  sendWaiting();
}

async function sendWaiting() {
  if (busy) return;
  busy = true;
  while (waiting.length) {
    const { values, formId, event } = waiting.shift();
    const confirmation = document.getElementById("bulk-confirmation");
    const open = event && confirmation ? Object.fromEntries(new FormData(confirmation)) : {};
    const source = document.getElementById(formId) ?? game;
    await htmx.ajax("POST", game.dataset.moveUrl, { source, event, values: { ...open, ...values } }).catch(dropWaiting);
  }
  busy = false;
}

// The page says by itself why a request failed. The moves after it counted on it.
function dropWaiting() {
  waiting.length = 0;
}
game.addEventListener("htmx:responseError", dropWaiting);

/** A double click is one press. Three quick clicks and more on a button for that are as many presses.
 * @param {HTMLButtonElement} button @param {number} clicks */
function timesPressed(button, clicks) {
  if (clicks < 2) firstClicked = button.id;
  const series = clicks > 2 && button.id === firstClicked && "repeatable" in button.dataset;
  const times = series ? 1 + Number(doubleClicked) : Number(clicks < 2);
  doubleClicked = clicks === 2;
  return times;
}

// Enter in a field clicks its form's first button, so every move comes through here.
game.addEventListener("click", (event) => {
  const button = event.target.closest("form button");
  if (!button) return;
  event.preventDefault();
  play(button, timesPressed(button, event.detail));
});

// A redraw between a button's going down and coming up replaces it, and then there is no click.
game.addEventListener("mousedown", (event) => (pressed = event.button ? null : event.target.closest("form button")));
game.addEventListener("mouseup", ({ target, detail }) => {
  const redrawn = pressed?.id && !pressed.isConnected && target.closest("button")?.id === pressed.id;
  if (redrawn) play(pressed, timesPressed(pressed, detail));
  pressed = null;
});

/** @param {Event} event */
function refresh(event) {
  if (!waiting.some((each) => each.event)) waiting.push({ values: { move: "refresh" }, event });
  sendWaiting();
}
document.body.addEventListener("draft-changed", refresh);
document.body.addEventListener("access-restored", refresh);
