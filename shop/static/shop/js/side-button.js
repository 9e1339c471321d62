// On a phone, the side bar is a drawer behind a button.
const button = document.querySelector(".side-button");
const [frame, bar] = [button.closest(".frame"), document.querySelector(".side-bar")];
const isOpen = () => button.ariaExpanded === "true";

/** @param {boolean} open */
function show(open) {
  frame.classList.toggle("side-is-open", open);
  button.ariaExpanded = String(open);
  // The first tap beside the drawer only closes it, and presses nothing behind it.
  for (const part of frame.children) if (part !== bar) part.toggleAttribute("inert", open);
  (open ? bar.querySelector("a") : button).focus();
}

// On the frame, since Safari sends no tap on a plain element to the document.
frame.addEventListener("click", ({ target }) => {
  if (target instanceof Node && !bar.contains(target) && (isOpen() || button.contains(target))) show(!isOpen());
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && show(false));
// A phone that is turned may be wide enough for the usual side bar.
addEventListener("resize", () => isOpen() && !button.offsetWidth && show(false));
