// Cells that were typed over their column's formula, and the way back.
import { toast } from "../dom.js";
import { withinLimit } from "./commands.js";
import { config } from "./config.js";
import { saveCells } from "./saving.js";
import { activeCell, selected } from "./selection.js";
import { isOverridden, on } from "./sheet.js";

const button = document.getElementById("cell-follow");

/** An emptied cell follows its formula. */
export function followFormulas() {
  const { uids, columns } = selected();
  const cells = uids.flatMap((uid) => columns.map((column) => ({ uid, column, text: "" })));
  const overridden = cells.filter(({ uid, column }) => isOverridden(uid, column));
  if (!overridden.length) toast(gettext("No selected cell is overridden."));
  else if (withinLimit(overridden.length)) saveCells(overridden);
}

// The focus stays in the grid.
button.addEventListener("mousedown", (event) => event.preventDefault());
button.addEventListener("click", () => {
  const { uid, column } = activeCell();
  saveCells([{ uid, column, text: "" }]);
});
on("painted", () => {
  const cell = activeCell();
  button.hidden = !(config.editable && cell && isOverridden(cell.uid, cell.column));
});
