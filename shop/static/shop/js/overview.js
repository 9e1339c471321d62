// The steps to a first release stay folded for whoever has folded them, as a team that only exports files will.
const KEY = `shopsmith.first-release-folded.${document.querySelector(".side-bar").dataset.game}`;

if (localStorage.getItem(KEY)) document.getElementById("first-release")?.removeAttribute("open");
document.addEventListener("click", ({ target }) => {
  const steps = target.closest("#first-release > summary")?.parentElement;
  if (steps) localStorage.setItem(KEY, steps.hasAttribute("open") ? "yes" : "");
  if (target.closest('a[href="#errors"]')) document.querySelector("#errors details")?.setAttribute("open", "");
});
