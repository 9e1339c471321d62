// ↑ and ↓ step a whole number's field. It is a text box, because type="number" cannot hold “1,500” or “7층”.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || event.isComposing || !field.matches("input[data-least]")) return;
  const digits = (field.value || field.placeholder || field.dataset.least).normalize("NFKC").trim();
  if (!/^-?(\d+|\d{1,3}(,\d{3})+)$/.test(digits)) return;
  event.preventDefault();
  const next = Number(digits.replaceAll(",", "")) + step;
  field.value = String(Math.min(Math.max(next, Number(field.dataset.least)), Number(field.dataset.most)));
  for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
});
