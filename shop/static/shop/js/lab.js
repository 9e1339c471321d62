// A what-if has a field, named table.uid, for each weight. All of them would not fit in an address.
const isDial = (/** @type {string} */ name) => name.includes(".");

document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const [name, value] of [...formData]) if (isDial(name) && !value) formData.delete(name);
});

// A tab's link is as old as the last answer. The server makes it anew from what has been typed since.
document.addEventListener("click", (event) => {
  const tab = event.target.closest("#lab-tabs a");
  const question = document.getElementById("question");
  if (!tab || !question) return;
  const fields = /** @type {string[][]} */ ([...new FormData(question)]);
  const typed = fields.filter(([name, value]) => value || !isDial(name));
  tab.href = `${question.action}?${new URLSearchParams([...typed, ["tab", tab.dataset.tab]])}`;
});
