// Pointing at a table on the map, or reaching it with Tab, picks out its arrows and its neighbours.
const SMALLEST_SCALE = 0.75;

/** @param {HTMLElement | null} box */
function trace(box) {
  const map = document.querySelector(".table-map");
  if (!map) return;
  const name = box?.dataset.name;
  const near = new Set([name]);
  for (const link of map.querySelectorAll(".map-link")) {
    const { start, end } = link.dataset;
    if (link.classList.toggle("near", start === name || end === name)) near.add(start).add(end);
  }
  for (const each of map.querySelectorAll(".map-box")) each.classList.toggle("near", near.has(each.dataset.name));
  map.classList.toggle("tracing", Boolean(box));
}

function fit() {
  const map = document.querySelector(".table-map");
  map?.classList.toggle("fits", Number(map.getAttribute("width")) * SMALLEST_SCALE <= map.parentElement.clientWidth);
}

document.addEventListener("mouseover", ({ target }) => trace(target.closest(".map-box")));
document.addEventListener("focusin", ({ target }) => trace(target.closest(".map-box")));
document.addEventListener("htmx:afterSwap", fit);
addEventListener("resize", fit);
fit();
