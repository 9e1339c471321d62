// Runs before the first paint: the side bar keeps its folded sections, its filter and its place from page to page.
(() => {
  const FOLDS_KEY = "shopsmith.section-folds";
  const SCROLL_KEY = "shopsmith.side-bar-scroll";
  const FILTER_KEY = `shopsmith.side-bar-filter.${document.querySelector(".frame").dataset.pulseUrl}`;
  // With more tables than the first, there is a filter. With more than the second, groups start folded.
  const [MANY_TABLES, TOO_MANY_TABLES] = [20, 60];
  const bar = document.querySelector(".side-bar");
  const filter = document.getElementById("side-filter-input");
  const sections = [...bar.querySelectorAll("details[data-section]")];
  const links = [...bar.querySelectorAll("a[href]:not(.brand)")];
  const tableCount = links.filter((link) => link.dataset.table).length;
  const groups = sections.filter((section) => section.querySelector("a[data-table]:first-of-type"));
  /** @type {Map<string, boolean>} Whether each section is folded, where the reader has chosen. */
  const folds = new Map(JSON.parse(localStorage.getItem(FOLDS_KEY) ?? "[]"));
  const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();

  /** @param {HTMLDetailsElement} section */
  function isOpen(section) {
    const startsFolded = tableCount > TOO_MANY_TABLES && groups.length > 1 && groups.includes(section);
    return !(folds.get(section.dataset.section) ?? startsFolded) || Boolean(section.querySelector("[aria-current]"));
  }

  function applyFilter() {
    const words = fold(filter.value).split(/\s+/).filter(Boolean);
    for (const link of links) {
      const heading = link.closest("details")?.querySelector("summary").textContent ?? "";
      const text = fold(`${heading} ${link.textContent} ${link.dataset.table ?? ""}`);
      link.hidden = !words.every((word) => text.includes(word));
    }
    for (const section of sections) {
      section.hidden = !section.querySelector("a:not([hidden])");
      section.open = words.length > 0 || isOpen(section);
    }
    bar.querySelector(".side-nothing").hidden = links.some((link) => !link.hidden);
  }

  for (const section of sections) {
    section.querySelector("summary").addEventListener("click", () => {
      folds.set(section.dataset.section, section.open);
      localStorage.setItem(FOLDS_KEY, JSON.stringify([...folds]));
    });
  }
  filter.hidden = tableCount <= MANY_TABLES;
  filter.value = filter.hidden ? "" : (sessionStorage.getItem(FILTER_KEY) ?? "");
  filter.addEventListener("input", () => {
    sessionStorage.setItem(FILTER_KEY, filter.value);
    applyFilter();
    bar.scrollTop = 0;
  });
  filter.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && filter.value && links.find((link) => !link.hidden)?.click(),
  );
  applyFilter();

  bar.scrollTop = Number(sessionStorage.getItem(SCROLL_KEY));
  const current = bar.querySelector("[aria-current]:not([hidden])")?.getBoundingClientRect();
  if (current && (current.top < 0 || current.bottom > innerHeight)) bar.scrollTop += current.top - innerHeight / 2;
  addEventListener("pagehide", () => sessionStorage.setItem(SCROLL_KEY, String(bar.scrollTop)));
})();
