export { indexBy, knownRow, requireCellsOfFunctions, requireVersion, requireWhole, show };
// --- shop-runtime.ts gets what follows ---
/// <reference lib="es2015" />
/// <reference lib="es2020.bigint" />
// The game's functions over any shop-data.json. No dependency, no state, no clock.

function indexBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row> {
  return new Map(rows.map((row): [Key, Row] => [keyOf(row), row]));
}

function knownRow<Row, Key>(rows: Map<Key, Row>, what: string, id: Key): Row {
  const row = rows.get(id);
  if (row === undefined) throw new RangeError(`There is no ${what} ${show(id)}.`);
  return row;
}

function requireVersion(name: string, found: unknown, ...known: number[]): void {
  if (known.indexOf(found as number) < 0) {
    const versions = known.join(" and ");
    throw new Error(`This runtime knows ${name} ${versions}, but the data has ${show(found)}. Export both together.`);
  }
}

/** The client's data lacks what some functions read. A runtime that still has one of them would answer wrongly. */
function requireCellsOfFunctions(data: unknown, leftOutHere: readonly string[]): void {
  const leftOut: unknown = Object(data)["LEFT_OUT_FUNCTIONS"];
  const starved = Array.isArray(leftOut) ? leftOut.filter((name) => leftOutHere.indexOf(name) < 0) : [];
  if (starved.length > 0) {
    throw new Error(`This data is for the client, and lacks what these read: ${starved.join(", ")}. Export both together.`);
  }
}

function requireWhole(name: string, value: number, least = 0, most = Number.MAX_SAFE_INTEGER): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${show(value)}.`);
  }
}

function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
