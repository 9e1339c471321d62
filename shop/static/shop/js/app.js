// What every page of a draft does.
import { drawCharts } from "./charts.js";
import { csrfToken, toast } from "./dom.js";

drawCharts(document);
document.addEventListener("theme-changed", () => drawCharts(document));
document.addEventListener("htmx:load", (event) => event.target !== document.body && drawCharts(event.target));

document.addEventListener("htmx:configRequest", (event) => (event.detail.headers["X-CSRFToken"] = csrfToken()));
document.addEventListener("htmx:sendError", () => toast(gettext("The server does not answer.")));
document.addEventListener("htmx:responseError", ({ detail }) =>
  toast(detail.xhr.status === 403 ? gettext("You are not allowed to do that.") : gettext("The server could not do that.")),
);

let requests = 0;
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  document.body.classList.toggle("busy", ++requests > 0);
  detail.xhr.addEventListener("loadend", () => document.body.classList.toggle("busy", --requests > 0));
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) if (menu !== except) menu.open = false;
}
document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu-list :is(a, button)") ? null : target.closest("details.menu"));
  target.closest("[data-close-dialog]")?.closest("dialog").close();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());
