/** An element with these properties and children. Strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
  return made;
}

/** Fills a translated message's %(named)s holes. */
export function fill(message, values) {
  return interpolate(message, values, true);
}

export function toast(message) {
  const note = element("div", {}, message);
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 50 * message.length);
}

export function csrfToken() {
  // Read each time: signing in again in another tab changes it.
  return document.cookie.match(/(?:^|; )shopsmith_csrf=([^;]*)/)?.[1] ?? "";
}

/** The letter pressed with Ctrl or ⌘, also while the keyboard is typing Korean. */
export function shortcutLetter(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  return (/^[a-z]$/i.test(event.key) ? event.key : (event.code?.match(/^Key(.)$/)?.[1] ?? "")).toLowerCase();
}
