// The buttons of shop/images/choose.html, which give one row an image. A row's page takes a dropped file too.
import { toast } from "../dom.js";
import { checkPulse } from "../live.js";
import { sendToRow, takeDrops } from "./uploading.js";

const CHOOSER = "input[data-image-for]";

/** @param {HTMLElement} chooser @param {File} file */
function send({ dataset }, file) {
  sendToRow(dataset.imageFor, dataset.row, dataset.column, file).then(checkPulse, (error) => toast(error.message));
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(CHOOSER) && target.files.length)) return;
  send(target, target.files[0]);
  target.value = "";
});

const page = document.getElementById("row-page");
if (page) {
  takeDrops(
    ({ target, dataTransfer: { files } }) => {
      const chooser = target.closest(".row-field")?.querySelector(CHOOSER) ?? page.querySelector(CHOOSER);
      if (files.length > 1) toast(gettext("A row takes one image. Drop several on the table."));
      else if (chooser && files.length) send(chooser, files[0]);
    },
    (target) => page.classList.toggle("takes-image", Boolean(target)),
  );
}
