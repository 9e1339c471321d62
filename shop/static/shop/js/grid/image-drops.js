// One image that is dropped on a row becomes that row's. Several, a folder or a zip lead to their preview.
import { csrfToken, element, toast } from "../dom.js";
import { droppedMembers } from "../folders.js";
import "../images/choosing.js";
import { progressText, sendToRow, settings, takeDrops, upload } from "../images/uploading.js";
import { config } from "./config.js";
import { catchUp } from "./saving.js";
import { sheet, shown } from "./sheet.js";
import { columnIndexOf } from "./view.js";

/** @param {HTMLElement | null} target */
function savedRowAt(target) {
  const node = target?.closest(".tabulator-row");
  const row = sheet.rows.get(node?.dataset.uid);
  return row && !row.local ? node : null;
}

/** @param {DragEvent} event */
async function take({ target, dataTransfer }) {
  const [uid, cell] = [savedRowAt(target)?.dataset.uid, target.closest(".tabulator-cell")];
  const column = (cell && shown.columns[columnIndexOf(cell)]?.name) ?? "";
  const members = await droppedMembers(dataTransfer);
  if (members.length && members.every(({ path }) => /\.(csv|tsv|xlsx?)$/i.test(path)))
    return toast(gettext("Only images can be dropped here. For a spreadsheet, choose More, then Import a file."));
  if (uid && members.length === 1 && !/\/|\.zip$/i.test(members[0].path)) {
    await sendToRow(`${config.url}image/`, uid, column, members[0].file);
    return catchUp();
  }
  const files = JSON.stringify(await upload(members, (...counts) => toast(progressText(...counts))));
  const fields = Object.entries({ csrfmiddlewaretoken: csrfToken(), table: config.table, files });
  const inputs = fields.map(([name, value]) => element("input", { type: "hidden", name, value }));
  document.body.appendChild(element("form", { method: "post", action: settings.pageUrl }, ...inputs)).submit();
}

takeDrops(
  (event) => take(event).catch((error) => toast(error.message)),
  (target) => {
    document.querySelector(".takes-image")?.classList.remove("takes-image");
    savedRowAt(target)?.classList.add("takes-image");
  },
);
