// Signing in again, here or in another tab, changes the CSRF token. A page that was open before goes on working.
import { csrfToken } from "./dom.js";

const atLoading = csrfToken();

/** @param {Form} form */
export function renewCsrfToken(form) {
  const field = form.querySelector("input[name=csrfmiddlewaretoken]");
  if (field && csrfToken() !== atLoading) field.value = csrfToken();
}

addEventListener("submit", ({ target }) => renewCsrfToken(target), true);
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = csrfToken();
});
