// The page that matches images to rows: it sends the files, and then asks for the preview.
import { element } from "../dom.js";
import { chosenMembers, droppedMembers, nameOf } from "../folders.js";
import { progressText, takeDrops, upload } from "./uploading.js";

const form = document.getElementById("image-form");
const [title, preview] = [document.getElementById("image-title"), document.getElementById("image-preview")];
const invitation = title.textContent;
let turn = 0;

/** @param {Promise<import("../folders.js").Member[]> | import("../folders.js").Member[]} coming */
async function take(coming) {
  const mine = ++turn;
  preview.replaceChildren();
  form.elements.files.value = "";
  try {
    const members = await coming;
    const uploaded = await upload(members, (...counts) => (title.textContent = progressText(...counts)));
    if (mine !== turn) return;
    form.elements.files.value = JSON.stringify(uploaded);
    title.textContent = nameOf(members);
    form.classList.add("has-file");
    form.dispatchEvent(new Event("uploaded"));
  } catch (error) {
    if (mine !== turn) return;
    title.textContent = invitation;
    preview.replaceChildren(
      element("p", { className: "problems", role: "alert" }, /** @type {Error} */ (error).message),
    );
  }
}

for (const input of form.querySelectorAll("input[type=file]")) {
  input.addEventListener("change", (event) => {
    event.stopPropagation();
    if (input.files.length) take(chosenMembers(input.files));
    input.value = "";
  });
}
// Leaving the reason for the button must not draw the button anew.
preview.addEventListener("change", (event) => event.target.matches("[name=reason]") && event.stopPropagation());
takeDrops(
  (event) => take(droppedMembers(event.dataTransfer)),
  (target) => form.classList.toggle("dragging", Boolean(target)),
);
