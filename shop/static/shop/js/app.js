// What every page of a draft does.
import "./answers.js";
import { drawCharts } from "./charts.js";
import { toast } from "./dom.js";
import { causeOfFailure, HTMX_FAILURES } from "./failures.js";
// In this order: a control can take the focus back only once its section is open.
import "./folds.js";
import "./typed-values.js";
import "./focus.js";
import "./item-picker.js";
import { askToSignIn, checkPulse } from "./live.js";
import "./number-keys.js";
import "./search.js";
import "./side-button.js";

drawCharts(document);
document.addEventListener("theme-changed", () => drawCharts(document));
document.addEventListener("htmx:load", (event) => event.target !== document.body && drawCharts(event.target));

// A refused form comes back as a part of the page. Any other refusal comes as plain text, and must not take its place.
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => {
    if (detail.xhr.status < 400 || !detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return;
    Object.assign(detail, { shouldSwap: false, isError: true });
  },
  true,
);
for (const failure of HTMX_FAILURES) {
  document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status === 401) return requestConfig.triggeringEvent?.isTrusted ? askToSignIn() : checkPulse();
    toast(causeOfFailure(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
  });
}

/** @param {HTMLElement | null} [except] */
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) if (menu !== except) menu.open = false;
}
document.addEventListener("click", ({ target }) => {
  closeMenus(
    target.closest(".menu-list :is(a, button:not([data-keeps-menu]))") ? null : target.closest("details.menu"),
  );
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
  const button = target.closest("button[data-accept]");
  if (!button) return;
  const [asked, { elements }] = [/** @type {Form} */ (button.form), acceptDialog.querySelector("form")];
  for (const name of ["finding", "fingerprint"]) elements[name].value = asked.elements[name].value;
  elements.reason.select();
  document.getElementById("accept-problem").textContent = button.dataset.accept;
  acceptDialog.showModal();
});
document.addEventListener("draft-saved", ({ detail }) => {
  acceptDialog.close();
  toast(detail.notice);
  checkPulse();
});
