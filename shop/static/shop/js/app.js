// What every page of a draft does.
import { drawCharts } from "./charts.js";
import { csrfToken, toast } from "./dom.js";
import "./focus.js";
import { checkPulse } from "./live.js";
import "./search.js";

drawCharts(document);
document.addEventListener("theme-changed", () => drawCharts(document));
document.addEventListener("htmx:load", (event) => event.target !== document.body && drawCharts(event.target));

document.addEventListener("htmx:configRequest", (event) => (event.detail.headers["X-CSRFToken"] = csrfToken()));
document.addEventListener("htmx:sendError", () => toast(gettext("The server does not answer.")));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  // Ours names the cause in plain text; a proxy's is a page.
  if (xhr.status === 503 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) toast(xhr.responseText);
  else toast(xhr.status === 403 ? gettext("You are not allowed to do that.") : gettext("The server could not do that."));
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) if (menu !== except) menu.open = false;
}
document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu-list :is(a, button)") ? null : target.closest("details.menu"));
  target.closest("[data-close-dialog]")?.closest("dialog").close();
});
document.addEventListener("focusin", ({ target }) => closeMenus(target.closest("details.menu")));
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest("details.menu")?.querySelector("summary").focus();
  closeMenus();
});

const showShortcuts = () => document.getElementById("keys-dialog").showModal();
document.querySelector("[data-open-shortcuts]").addEventListener("click", showShortcuts);
document.addEventListener("keydown", (event) => {
  // The grid's text box always has the focus, but is typed in only while a cell is open.
  const typing = event.target.matches("input, select, textarea:not(.cell-input), .editing .cell-input");
  if (event.key !== "?" || typing || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  showShortcuts();
});

const acceptDialog = document.getElementById("accept-dialog");
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-accept]");
  if (!button) return;
  const { elements } = acceptDialog.querySelector("form");
  for (const name of ["finding", "fingerprint"]) elements[name].value = button.form.elements[name].value;
  elements.reason.select();
  document.getElementById("accept-problem").textContent = button.dataset.accept;
  acceptDialog.showModal();
});
document.addEventListener("draft-saved", ({ detail }) => {
  acceptDialog.close();
  toast(detail.notice);
  checkPulse();
});

// A redrawn list keeps its sections open or shut as they were.
const folds = new Map();
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  for (const fold of target.querySelectorAll("details[id]")) folds.set(fold.id, fold.open);
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const fold of target.querySelectorAll("details[id]")) fold.open = folds.get(fold.id) ?? fold.open;
});
