// Runs before the first paint, so that a dark page never flashes white. The admin keeps its choice under the same key.
(() => {
  const root = document.documentElement;
  const chosen = localStorage.getItem("theme");
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.bsTheme = chosen === "dark" || chosen === "light" ? chosen : preferred;
  // What the API docs go by.
  root.classList.toggle("dark-mode", root.dataset.bsTheme === "dark");

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-theme]")) return;
    root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.bsTheme);
    document.dispatchEvent(new Event("theme-changed"));
  });
})();
