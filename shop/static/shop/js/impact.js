// Copies the impact report for a pull request, and leaves the copied text in view.
import { toast } from "./dom.js";

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-copy-markdown]")) return;
  const markdown = document.getElementById("impact-markdown");
  markdown.hidden = false;
  markdown.select();
  // Not navigator.clipboard, which a page served over plain HTTP to colleagues does not have.
  if (document.execCommand("copy")) toast(gettext("Copied. Paste it into the pull request."));
});
