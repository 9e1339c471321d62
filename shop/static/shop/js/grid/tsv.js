// The clipboard's text, as Excel and Google Sheets write and read it.

const PLAIN_CELL = /([^\t\n]*)(\t|\n|$)/y;
const QUOTED_CELL = /"((?:[^"]|"")*)"(\t|\n|$)/y;
const TAG = /<(\/?[a-z][^\s>/]*)(?:"[^"]*"|'[^']*'|[^>"'])*>/gi;
const OUR_MARK = "data-shopsmith-grid";
const FORMULA_START = /^[=+\-@']/;
const GUARDED = /^'(?=[=+\-@'])/;

/** A spreadsheet quotes a cell for a tab or a line break inside it, but not for a quote. So `"Big⇥5"` is one cell or
 * two, and the clipboard's `html` tells which. Without that, it is the reading in which all rows are equally long.
 * @param {string} clipboardText @param {string} html */
export function parseTsv(clipboardText, html) {
  // Excel ends its last row with a line break too; that is not one more, blank, row.
  const text = clipboardText.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const known = html && text.includes('"') ? cellsOf(html) : new Set();
  const rows = split(text, (inQuotes, plain) => {
    const [isKnownQuoted, isKnownPlain] = [inQuotes, plain].map((cell) => known.has(withoutSpace(cell)));
    return isKnownQuoted === isKnownPlain ? /[\t\n]/.test(inQuotes) : isKnownQuoted;
  });
  if (known.size || isEven(rows)) return rows;
  const unquoted = split(text, () => false);
  return isEven(unquoted) ? unquoted : rows;
}

const isEven = (/** @type {Block} */ rows) => rows.every((cells) => cells.length === rows[0].length);
const withoutSpace = (/** @type {string} */ text) => text.replace(/\s/g, "");

/** @param {string} text @param {(inQuotes: string, plain: string) => boolean} isQuoted */
function split(text, isQuoted) {
  /** @type {string[][]} */
  const rows = [[]];
  for (let at = 0; ; ) {
    PLAIN_CELL.lastIndex = QUOTED_CELL.lastIndex = at;
    const [plain, quoted] = [PLAIN_CELL.exec(text), QUOTED_CELL.exec(text)];
    if (quoted) quoted[1] = quoted[1].replaceAll('""', '"');
    const [read, cell, end] = quoted && isQuoted(quoted[1], plain[1]) ? quoted : plain;
    rows.at(-1).push(cell.replace(GUARDED, ""));
    if (!end) return rows;
    if (end === "\n") rows.push([]);
    at += read.length;
  }
}

/** @param {string} html */
function cellsOf(html) {
  // Only bare cells are parsed: the page's security policy objects to a style, even in a document that is never shown.
  const bare = html.replace(TAG, (_, name) => (/^t[dh]$/i.test(name) ? "<td>" : ""));
  const { body } = new DOMParser().parseFromString(`<table>${bare}</table>`, "text/html");
  return new Set([...body.querySelectorAll("td")].map((cell) => withoutSpace(cell.textContent)));
}

export const isFromGrid = (/** @type {string} */ html) => html.includes(`<table ${OUR_MARK}`);

/** Text that a spreadsheet would run as a formula gets a ' before it.
 * @param {CopiedCell[][]} rows */
export function toTsv(rows) {
  const written = (/** @type {CopiedCell} */ { text, numeric }) => {
    const guarded = !numeric && FORMULA_START.test(text) ? `'${text}` : text;
    return /[\t\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  return rows.map((cells) => `${cells.map(written).join("\t")}\n`).join("");
}

const escaped = (/** @type {string} */ text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Spreadsheets prefer this form, and it can tell them that 007 and =1+1 are text.
 * @param {CopiedCell[][]} rows */
export function toHtml(rows) {
  const written = (/** @type {CopiedCell} */ { text, numeric }) => {
    if (numeric) return `<td>${escaped(text)}</td>`;
    const forSheets = escaped(JSON.stringify({ 1: 2, 2: text }));
    const lines = escaped(text).replaceAll("\n", '<br style="mso-data-placement:same-cell">');
    return `<td style="mso-number-format:'\\@'" data-sheets-value="${forSheets}">${lines}</td>`;
  };
  const body = rows.map((cells) => `<tr>${cells.map(written).join("")}</tr>`).join("");
  return `<meta charset="utf-8"><google-sheets-html-origin><table ${OUR_MARK}="">${body}</table>`;
}
