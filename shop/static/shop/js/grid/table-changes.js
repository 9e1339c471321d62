// A colleague renames or deletes the table while it is open. What is typed is saved, or stays to be copied.
import { config } from "./config.js";
import { saving, unsavedChanges } from "./saving.js";
import { on, sheet } from "./sheet.js";

const goneNotice = document.getElementById("grid-table-gone");
const openedAt = config.url;

const holdsTyping = () => Boolean(sheet.editing) || unsavedChanges().length > 0;

// The panels around the grid were drawn with the old address.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.path.startsWith(openedAt)) detail.path = config.url + detail.path.slice(openedAt.length);
});
// One that asks before the grid has found the table again gets a 404, which the grid will explain.
document.addEventListener(
  "htmx:responseError",
  (event) => event.detail.xhr.status === 404 && event.detail.requestConfig.verb === "get" && event.stopPropagation(),
  true,
);
// When the table's module is switched off, a panel's request would lead away and take typed values with it.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (holdsTyping() && event.detail.xhr.getResponseHeader("HX-Redirect")) event.preventDefault();
});

on("table-gone", () => (goneNotice.hidden = false));
on("rows", () => {
  if (!saving.readFailure && !saving.failure && !saving.queue.length) goneNotice.hidden = true;
});
// The page is not loaded again by itself, or the next key that is typed could fall between two pages.
on("table-renamed", () => {
  history.replaceState(null, "", config.url + location.search);
  for (const link of document.querySelectorAll(`a[href^="${openedAt}"]`))
    link.setAttribute("href", config.url + link.getAttribute("href").slice(openedAt.length));
  document.getElementById("grid-table-renamed").hidden = false;
});
