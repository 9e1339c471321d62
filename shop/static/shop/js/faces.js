// A row's image or placeholder, as the template tag `face` draws it.
import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SIGNS = new URL("../faces.svg", import.meta.url).pathname;

/** @param {Face} face @param {string} images The address that an image cell's value follows. */
export function faceElement([image, sign, letter, rarity], images) {
  const look = rarity || (image ? "" : sign) || "plain";
  const face = element("span", { className: `face face-s face-${look}`, ariaHidden: "true" });
  if (image) face.append(element("img", { src: images + image, alt: "", draggable: false }));
  else if (sign) {
    const drawing = face.appendChild(document.createElementNS(SVG, "svg"));
    drawing.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${SIGNS}#${sign}`);
  } else face.appendChild(element("i")).dataset.letter = letter;
  return face;
}
