// The menu and the bar that lead to the same page at another time, or as of another event.
const menu = document.getElementById("viewpoint-menu");

// Asked for each time: its links hold the page's address, which changes as the page is used.
menu.addEventListener("toggle", () => menu.hasAttribute("open") && menu.dispatchEvent(new Event("opened")));

for (const name of ["pointerdown", "focusin", "click"]) {
  document.addEventListener(name, ({ target }) => {
    const link = target instanceof Element && target.closest("a[data-same-page]");
    if (link) link.search = location.search;
  });
}
