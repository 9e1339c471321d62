/** An element with these properties and children. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]} */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/** Fills a translated message's %(named)s holes.
 * @param {string} message @param {Record<string, unknown>} values */
export function fill(message, values) {
  return interpolate(message, values, true);
}

/** @param {string} message */
export function toast(message) {
  const note = element("div", {}, message);
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 50 * message.length);
}

export function csrfToken() {
  // Read each time: signing in again in another tab changes it.
  return document.cookie.match(/(?:^|; )shopsmith_csrf=([^;]*)/)?.[1] ?? "";
}

/** The letter pressed with Ctrl or ⌘, also while the keyboard is typing Korean.
 * @param {KeyboardEvent} event */
export function shortcutLetter(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  return (/^[a-z]$/i.test(event.key) ? event.key : (event.code?.match(/^Key(.)$/)?.[1] ?? "")).toLowerCase();
}
