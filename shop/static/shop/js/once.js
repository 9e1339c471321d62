// One press does one thing. Not a module: it must be there before a double click's second half lands on a new page.
{
  const BUTTONS = ":is(button, input[type=submit], input[type=button]):not([data-repeatable])";
  const REPEAT_WITHIN_MS = 3000;
  /** @type {{ body: string, at: number } | null} */
  let sent = null;

  const ignore = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && event.target.closest(BUTTONS) && ignore(event), true);
  addEventListener(
    "keydown",
    (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches(`${BUTTONS}, form input`)) ignore(event);
    },
    true,
  );

  // The server ignores a repeat too, but by then the browser has dropped the first answer and its message.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(event.target, event.submitter)]));
    const body = `${event.target.getAttribute("action")} ${fields}`;
    if (sent?.body === body && event.timeStamp - sent.at < REPEAT_WITHIN_MS) event.preventDefault();
    else sent = { body, at: event.timeStamp };
  });
  addEventListener("pageshow", () => (sent = null));
}
