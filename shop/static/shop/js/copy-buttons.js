// A button with data-copy="ID" copies that element's text, and leaves it selected.
import { toast } from "./dom.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-copy]");
  if (!button) return;
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
  // Not navigator.clipboard, which a page served over plain HTTP to colleagues does not have.
  if (document.execCommand("copy")) toast(gettext("Copied."));
});
