// The controls of one proposed table. Each writes its correction at once; import.js then asks for a new preview.
import { element, fill } from "./dom.js";

/** @typedef {import("./new-table-corrections.js").Fields} Fields */
/** @typedef {import("./new-table-corrections.js").TableCorrections} TableCorrections */
/** @typedef {{ index: number, letter: string, header: string, name: string, samples: string, help: string }} Heading */
/** @typedef {Heading & Fields & { suggested: string[], doubts: string[] }} Column */
/** @typedef {{ sheet: string, title: string, name: string, header_row: number, key: number[] }} Outline */
/** @typedef {Outline & { columns: Column[], skipped: string, notes: string[], doubts: string[] }} Table */
/** @typedef {{ name: string, label: string, reads: string[] }} Type */
/** @typedef {{ tables: Table[], types: Type[], targets: [string, string][] }} Proposed */

/** @param {Table} table @param {TableCorrections} corrections @param {Proposed} proposed */
export function tableControls(table, corrections, proposed) {
  /** @param {"title" | "header_row" | "skip_rows"} field @param {string} label @param {string} placeholder */
  const box = (field, label, placeholder) => {
    const input = textBox(`${table.name}-${field}`, corrections[field] ?? "", (text) => (corrections[field] = text));
    return element("label", {}, label, Object.assign(input, { placeholder }));
  };
  const headings = [gettext("Key"), gettext("Column"), gettext("Type"), gettext("Values"), gettext("Import")];
  const skipped = table.skipped && fill(gettext("Skipped rows: %(rows)s"), { rows: table.skipped });
  const keep = tick(`${table.name}-comments`, corrections.keep_comments, (on) => (corrections.keep_comments = on));
  const keeping = element("label", { className: "tick" }, keep, gettext("Keep the rows that start with #, // or _"));
  return [
    element("h3", {}, table.title, " ", table.name !== table.title && element("code", {}, table.name)),
    ...table.doubts.map((doubt) => element("p", { className: "import-warning" }, doubt)),
    element(
      "div",
      { className: "import-rows" },
      box("title", gettext("Title"), table.title),
      box("header_row", gettext("Header row (0: none)"), String(table.header_row)),
      box("skip_rows", gettext("Rows to skip"), gettext("such as 3, 10-12")),
    ),
    ...[skipped, ...table.notes].filter(Boolean).map((note) => element("p", { className: "import-note" }, note)),
    ...(skipped || corrections.keep_comments ? [keeping] : []),
    element(
      "table",
      { className: "table" },
      element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading)))),
      element("tbody", {}, ...table.columns.map((column) => columnRow(table, column, corrections, proposed))),
    ),
  ];
}

/** @param {Table} table @param {Column} column @param {TableCorrections} corrections @param {Proposed} proposed */
function columnRow(table, column, corrections, proposed) {
  const { index, header, name } = column;
  const now = { ...column, ...corrections.columns[index] };
  /** @param {Fields} fields */
  const correct = (fields) => (corrections.columns[index] = { ...corrections.columns[index], ...fields });
  /** @template {HTMLElement} Made @param {Made} control @param {string} what */
  const labelled = (control, what) => Object.assign(control, { ariaLabel: `${header || name}: ${what}` });
  const id = `${table.name}-${index}`;
  const key = () => corrections.key ?? table.key;
  const inKey = tick(`${id}-key`, key().includes(index), (on) => {
    corrections.key = on ? [...key(), index].sort((one, other) => one - other) : key().filter((each) => each !== index);
  });
  const imported = tick(`${id}-imported`, !now.skip, (on) => correct({ skip: !on }));
  const controls = typeControls(id, now, correct, proposed).map(([control, what]) => labelled(control, what));
  return element(
    "tr",
    { className: now.skip ? "import-ignored" : "" },
    element("td", {}, labelled(inKey, gettext("Key"))),
    element(
      "td",
      { title: column.help },
      element("span", { className: "import-letter" }, column.letter),
      " ",
      element("strong", {}, header),
      name !== header && element("code", {}, name),
    ),
    element("td", {}, element("div", { className: "new-column-type" }, ...controls)),
    element(
      "td",
      {},
      element("span", { className: "text-secondary" }, column.samples),
      ...column.doubts.map((doubt) => element("small", { className: "import-older" }, doubt)),
    ),
    element("td", {}, labelled(imported, gettext("Import"))),
  );
}

/** Those that its type reads, each with what it is called.
 * @param {string} id @param {Column} column @param {(fields: Fields) => unknown} correct @param {Proposed} proposed
 * @returns {[HTMLElement, string][]} */
function typeControls(id, column, correct, { types, targets }) {
  const readBy = (/** @type {string} */ type) => types.find(({ name }) => name === type)?.reads ?? [];
  const hasEntries = (/** @type {string} */ type) => readBy(type).includes("entry_type");
  const reads = [...readBy(column.type), ...(hasEntries(column.type) ? readBy(column.entry_type) : [])];
  const single = types.filter(({ name }) => !hasEntries(name));
  // One drop-down says both "a list" and "of what".
  /** @type {(type: Proposed["types"][number]) => [string, string][]} */
  const optionsFor = ({ name, label }) =>
    hasEntries(name) ? single.map((entry) => [`${name} ${entry.name}`, `${label}: ${entry.label}`]) : [[name, label]];
  const offered = types.flatMap(optionsFor);
  const chosen = hasEntries(column.type) ? `${column.type} ${column.entry_type || "text"}` : column.type;
  const type = dropDown(`${id}-type`, offered, chosen, (value) => {
    const [name, entry = ""] = value.split(" ");
    const refers = readBy(entry || name).includes("references");
    const references = refers ? column.references || column.suggested[0] || targets[0]?.[0] : "";
    correct({ type: name, entry_type: entry, references });
  });
  /** @type {[HTMLElement, string][]} */
  const controls = [[type, gettext("Type")]];
  if (reads.includes("references")) {
    const suggestedFirst = targets.toSorted(
      ([one], [other]) => Number(column.suggested.includes(other)) - Number(column.suggested.includes(one)),
    );
    /** @type {[string, string][]} */
    const arrows = suggestedFirst.map(([name, title]) => [name, `→ ${title}`]);
    const target = dropDown(`${id}-references`, arrows, column.references, (references) => correct({ references }));
    const none = textBox(`${id}-none`, column.none_mark, (mark) => correct({ none_mark: mark }));
    Object.assign(none, { placeholder: gettext("None"), title: gettext("The value that means none, such as 0") });
    controls.push([target, gettext("Refers to")], [none, none.title]);
  }
  return controls;
}

/** @param {string} id @param {string} value @param {(text: string) => unknown} take */
function textBox(id, value, take) {
  const box = element("input", { id: `new-${id}`, className: "form-control form-control-sm", value });
  return Object.assign(box, { oninput: () => take(box.value) });
}

/** @param {string} id @param {boolean} checked @param {(on: boolean) => unknown} take */
function tick(id, checked, take) {
  const box = element("input", { id: `new-${id}`, type: "checkbox", checked });
  return Object.assign(box, { onchange: () => take(box.checked) });
}

/** @param {string} id @param {[string, string][]} options @param {string} chosen @param {(value: string) => unknown} take */
function dropDown(id, options, chosen, take) {
  const choices = options.map(([value, label]) => element("option", { value, selected: value === chosen }, label));
  const select = element("select", { id: `new-${id}`, className: "form-select form-select-sm" }, ...choices);
  return Object.assign(select, { onchange: () => take(select.value) });
}
