// An answer is an element with data-answer-for="the draft's stamp". Its page replaces it on "draft-changed" and, if
// data-question names a form, on typing there. Until then it is marked, and nothing can be saved or downloaded from it.
import { element } from "./dom.js";
import { currentStamp } from "./live.js";

const PATIENCE_MS = 2500;
const renew = element("button", { type: "button", className: "btn btn-sm" }, gettext("Renew"));
const note = element("p", { className: "outdated-note", role: "status", hidden: true });
note.append(gettext("What is shown is out of date."), renew);
document.getElementById("content").append(note);
renew.addEventListener("click", () => document.body.dispatchEvent(new Event("draft-changed")));

const answers = () => [...document.querySelectorAll("[data-answer-for]")];
// The questions that were typed in since their last request went out.
const overtaken = new Set();
/** @type {number | undefined} */
let timer;

/** @param {HTMLElement} answer */
function mark(answer) {
  answer.classList.add("outdated");
  for (const button of answer.querySelectorAll("[data-needs-fresh]")) button.inert = true;
  timer ??= setTimeout(() => (note.hidden = false), PATIENCE_MS);
}

/** @param {string} question */
function markAnswersTo(question) {
  overtaken.add(question);
  answers()
    .filter((answer) => answer.dataset.question === question)
    .forEach(mark);
}

document.body.addEventListener("draft-changed", () => {
  answers()
    .filter((answer) => answer.dataset.answerFor !== currentStamp())
    .forEach(mark);
});
document.addEventListener("input", ({ target }) => target.form && markAnswersTo(target.form.getAttribute("id")));
document.addEventListener("htmx:beforeSend", ({ detail }) => overtaken.delete(detail.elt.getAttribute("id")));
document.addEventListener("htmx:afterSettle", () => {
  overtaken.forEach(markAnswersTo);
  if (document.querySelector(".outdated")) return;
  clearTimeout(timer);
  timer = undefined;
  note.hidden = true;
});

// A question is never swapped, so that typing is not interrupted. Yet its choices and hints come from the draft too.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const question = detail.requestConfig?.elt;
  if (!detail.shouldSwap || !question?.matches("form[data-renew-fields]")) return;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  for (const field of question.querySelectorAll(".question > label > [id]")) {
    const renewed = page.getElementById(field.id);
    if (renewed) renewField(field, renewed);
  }
});

/** @param {HTMLElement} field @param {HTMLElement} renewed */
function renewField(field, renewed) {
  for (const name of ["placeholder", "data-most"]) {
    if (renewed.hasAttribute(name)) field.setAttribute(name, renewed.getAttribute(name));
  }
  if (field.matches("span")) field.textContent = renewed.textContent;
  /** @param {HTMLSelectElement} select */
  const choices = (select) => JSON.stringify([...select.options].map(({ value, text }) => [value, text]));
  if (
    !(field instanceof HTMLSelectElement && renewed instanceof HTMLSelectElement) ||
    choices(field) === choices(renewed)
  )
    return;
  const { value } = field;
  field.replaceChildren(...renewed.options);
  // A choice that is gone leaves the box blank, beside the answer that says so.
  field.value = value;
}
