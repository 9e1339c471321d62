// Signing in without leaving the page, so that what is on it stays.
import { causeOfFailure } from "./failures.js";
import { showProgress } from "./progress.js";

/** Calls `then` once this sign-in form has been accepted.
 * @param {Form} form @param {() => void} then */
export function onSignIn(form, then) {
  const [alert, button] = [form.querySelector("[role=alert]"), form.querySelector("button")];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const done = showProgress();
    button.disabled = true;
    const refusal = await refusalOf(form);
    button.disabled = false;
    done();
    if (!refusal) return then();
    Object.assign(alert, { textContent: refusal, hidden: false });
    form.elements.password.focus();
    form.elements.password.select();
  });
}

/** @param {Form} form */
async function refusalOf(form) {
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
    if (response.type === "opaqueredirect") return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[role=alert]")?.textContent || causeOfFailure(response.status);
  } catch {
    return causeOfFailure(0);
  }
}
