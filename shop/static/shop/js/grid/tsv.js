// The clipboard's text, as Excel and Google Sheets write and read it.

// They quote a cell only for a tab or a line break inside it, so "Hero" with its quotes is not a quoted cell.
const CELL = /(?:"((?:[^"\t\n]|"")*[\t\n](?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;
const FORMULA_START = /^[=+\-@']/;
const GUARDED = /^'(?=[=+\-@'])/;

export function parseTsv(clipboardText) {
  // Excel ends its last row with a line break too; that is not one more, blank, row.
  const text = clipboardText.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const rows = [[]];
  CELL.lastIndex = 0;
  for (;;) {
    const [, quoted, plain, end] = CELL.exec(text);
    rows.at(-1).push((plain ?? quoted.replaceAll('""', '"')).replace(GUARDED, ""));
    if (!end) return rows;
    if (end === "\n") rows.push([]);
  }
}

/** Cells are { text, numeric }. Text that a spreadsheet would run as a formula gets a ' before it. */
export function toTsv(rows) {
  const written = ({ text, numeric }) => {
    const guarded = !numeric && FORMULA_START.test(text) ? `'${text}` : text;
    return /[\t\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  return rows.map((cells) => `${cells.map(written).join("\t")}\n`).join("");
}

const escaped = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Spreadsheets prefer this form, and it can tell them that 007 and =1+1 are text. */
export function toHtml(rows) {
  const written = ({ text, numeric }) => {
    if (numeric) return `<td>${escaped(text)}</td>`;
    const forSheets = escaped(JSON.stringify({ 1: 2, 2: text }));
    const lines = escaped(text).replaceAll("\n", '<br style="mso-data-placement:same-cell">');
    return `<td style="mso-number-format:'\\@'" data-sheets-value="${forSheets}">${lines}</td>`;
  };
  const body = rows.map((cells) => `<tr>${cells.map(written).join("")}</tr>`).join("");
  return `<meta charset="utf-8"><google-sheets-html-origin><table>${body}</table>`;
}
