// Runs before the first paint: the side bar keeps its folded sections and its place from page to page.
(() => {
  const FOLDED_KEY = "shopsmith.folded-sections";
  const SCROLL_KEY = "shopsmith.side-bar-scroll";
  const bar = document.querySelector(".side-bar");
  const folded = new Set(JSON.parse(localStorage.getItem(FOLDED_KEY) ?? "[]"));
  for (const section of bar.querySelectorAll("details[data-section]")) {
    const name = section.dataset.section;
    section.open = !folded.has(name) || Boolean(section.querySelector("[aria-current]"));
    section.querySelector("summary").addEventListener("click", () => {
      folded[section.open ? "add" : "delete"](name);
      localStorage.setItem(FOLDED_KEY, JSON.stringify([...folded]));
    });
  }
  bar.scrollTop = Number(sessionStorage.getItem(SCROLL_KEY));
  const current = bar.querySelector("[aria-current]")?.getBoundingClientRect();
  if (current && (current.top < 0 || current.bottom > innerHeight)) bar.scrollTop += current.top - innerHeight / 2;
  addEventListener("pagehide", () => sessionStorage.setItem(SCROLL_KEY, String(bar.scrollTop)));
})();
