// Runs before the first paint: the side bar keeps its folds, its filter, its place, and the pinned and recent pages.
(() => {
  const bar = document.querySelector(".side-bar");
  const { game, current } = bar.dataset;
  const FOLDS_KEY = "shopsmith.section-folds";
  const [PINS_KEY, RECENT_KEY] = [`shopsmith.pinned-pages.${game}`, `shopsmith.recent-pages.${game}`];
  const [FILTER_KEY, SCROLL_KEY] = [`shopsmith.side-bar-filter.${game}`, `shopsmith.side-bar-scroll.${game}`];
  // With more own tables than the first, there is a filter. With more than the second, their groups start folded.
  const [MANY_TABLES, TOO_MANY_TABLES] = [12, 24];
  // A laptop has room for so many. With more, the last section starts folded.
  const MOST_ENTRIES = 21;
  const [RECENT_SHOWN, RECENT_KEPT] = [3, 20];
  const stored = (/** @type {string} */ key) => JSON.parse(localStorage.getItem(key) ?? "[]");
  const store = (/** @type {string} */ key, /** @type {unknown[]} */ list) =>
    localStorage.setItem(key, JSON.stringify(list));

  // Whoever has folded the Overview's steps wants no reminder of them.
  if (localStorage.getItem(`shopsmith.first-release-folded.${game}`))
    document.getElementById("to-first-release")?.remove();

  const tables = [...bar.querySelectorAll("a[data-table]")];
  const sections = [...bar.querySelectorAll("details[data-section]")];
  const groups = sections.filter((section) => section.closest(".side-tables"));
  const filter = document.getElementById("side-filter-input");
  /** @type {Map<string, boolean>} Whether each section is folded, where the reader has chosen. */
  const folds = new Map(stored(FOLDS_KEY));
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();

  /** @param {HTMLDetailsElement} section */
  function isOpen(section) {
    const startsFolded = groups.includes(section)
      ? tables.length > TOO_MANY_TABLES && groups.length > 1
      : section === sections.at(-1) && bar.querySelectorAll("details a").length > MOST_ENTRIES;
    return !(folds.get(section.dataset.section) ?? startsFolded) || Boolean(section.querySelector("[aria-current]"));
  }
  for (const section of sections) {
    section.open = isOpen(section);
    section.querySelector("summary").addEventListener("click", () => {
      folds.set(section.dataset.section, section.open);
      store(FOLDS_KEY, [...folds]);
    });
  }

  function applyFilter() {
    const words = plain(filter.value).split(/\s+/).filter(Boolean);
    for (const link of tables) {
      const group = link.closest("details").querySelector("span").textContent;
      link.hidden = !words.every((word) => plain(`${group} ${link.textContent} ${link.dataset.table}`).includes(word));
    }
    for (const group of groups) {
      group.hidden = !group.querySelector("a:not([hidden])");
      group.open = words.length > 0 || isOpen(group);
    }
    bar.querySelector(".side-nothing").hidden = tables.some((link) => !link.hidden);
  }
  if (tables.length > MANY_TABLES) {
    filter.hidden = false;
    filter.value = sessionStorage.getItem(FILTER_KEY) ?? "";
    filter.addEventListener("input", () => {
      sessionStorage.setItem(FILTER_KEY, filter.value);
      applyFilter();
    });
    filter.addEventListener("keydown", ({ key }) => {
      const first = key === "Enter" && filter.value && tables.find((link) => !link.hidden);
      if (!first) return;
      sessionStorage.removeItem(FILTER_KEY);
      first.click();
    });
    applyFilter();
  }

  /** @type {Map<string, string[]>} The address, title and subject of each page that this draft has. */
  const pages = new Map(Object.entries(JSON.parse(document.getElementById("all-tabs").textContent)));
  for (const link of tables) pages.set(link.dataset.identity, [link.href, link.textContent, ""]);

  /** @param {string} id @param {string[]} identities */
  function list(id, identities) {
    const links = identities.map((identity) => {
      const [href, title, subject] = pages.get(identity);
      const link = Object.assign(document.createElement("a"), { href, title });
      const entry = link.appendChild(Object.assign(document.createElement("span"), { className: "side-entry" }));
      entry.append(Object.assign(document.createElement("span"), { textContent: title }));
      if (subject && subject !== title) {
        entry.append(Object.assign(document.createElement("small"), { textContent: ` ${subject}` }));
        link.title = `${subject} › ${title}`;
      }
      return link;
    });
    const place = document.getElementById(id);
    place.replaceChildren(place.firstElementChild, ...links);
    place.hidden = links.length === 0;
  }
  function listPinnedAndRecent() {
    /** @type {string[][]} */
    const [pins, recent] = [PINS_KEY, RECENT_KEY].map((key) => stored(key).filter(pages.has, pages));
    list("pinned-pages", pins);
    list("recent-pages", recent.filter((each) => each !== current && !pins.includes(each)).slice(0, RECENT_SHOWN));
    document.getElementById("pin")?.setAttribute("aria-pressed", String(pins.includes(current)));
  }
  const withoutCurrent = (/** @type {string} */ key) =>
    stored(key).filter((/** @type {string} */ each) => each !== current);
  listPinnedAndRecent();
  addEventListener("storage", ({ key }) => key === PINS_KEY && listPinnedAndRecent());
  // The top bar comes after this script.
  addEventListener("DOMContentLoaded", () => {
    const pin = document.getElementById("pin");
    if (!pin) return;
    store(RECENT_KEY, [current, ...withoutCurrent(RECENT_KEY)].slice(0, RECENT_KEPT));
    listPinnedAndRecent();
    pin.addEventListener("click", () => {
      store(PINS_KEY, [...withoutCurrent(PINS_KEY), ...(pin.ariaPressed === "true" ? [] : [current])]);
      listPinnedAndRecent();
    });
  });

  const scroller = tables.length > MANY_TABLES ? bar.querySelector(".side-tables") : bar;
  scroller.scrollTop = Number(sessionStorage.getItem(SCROLL_KEY));
  const here = scroller.querySelector("[aria-current]:not([hidden])")?.getBoundingClientRect();
  const { top: edge, bottom } = scroller.getBoundingClientRect();
  const top = Math.max(edge, bar.querySelector(".brand").getBoundingClientRect().bottom);
  if (here && (here.top < top || here.bottom > bottom)) scroller.scrollTop += here.top - (top + bottom) / 2;
  addEventListener("pagehide", () => sessionStorage.setItem(SCROLL_KEY, String(scroller.scrollTop)));
})();
