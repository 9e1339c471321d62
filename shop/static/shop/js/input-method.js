// A key that an input method has taken is no command. This hides it from every other listener, on every page.
import { shortcutLetter } from "./dom.js";

// Safari ends the syllable first and then sends its Enter, which only this code tells from a real one.
const TAKEN_KEY_CODE = 229;

/** @param {KeyboardEvent} event */
function hideTakenKey(event) {
  if (!(event.isComposing || event.keyCode === TAKEN_KEY_CODE) || shortcutLetter(event)) return;
  event.stopImmediatePropagation();
  // Left alone, that Enter would submit a form, or start a second line in a cell.
  if (event.key === "Enter" && !event.isComposing && event.target.matches("input, .cell-input")) event.preventDefault();
}

addEventListener("keydown", hideTakenKey, { capture: true });
