// A redrawn list keeps its sections open or shut as they were.
const folds = new Map();
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  for (const fold of target.querySelectorAll("details[id]")) folds.set(fold.id, fold.open);
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const fold of target.querySelectorAll("details[id]")) fold.open = folds.get(fold.id) ?? fold.open;
});
