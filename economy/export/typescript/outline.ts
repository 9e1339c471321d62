declare const ON_BY_DEFAULT: readonly string[], OUTLINE: Outline, AMOUNT_IN_DIGITS: RegExp;
export { withDefaults, requireFit, isObject };
// --- shop-runtime.ts gets what follows ---
// Reads data of any age: what an older release lacks gets its default, and what is broken is named.

/** What a value must be. One that says nothing of that may be anything. The export appends OUTLINE. */
interface Outline {
  readonly type?: "text" | "true or false" | "a number" | "a whole number" | "an amount";
  readonly each?: Outline;
  readonly values?: Outline;
  readonly fields?: Readonly<Record<string, Outline>>;
  readonly orNull?: boolean;
  /** A team's own table, which may change its shape while a server runs. Its rows still get their defaults. */
  readonly unchecked?: boolean;
  readonly default?: unknown;
  /** While one of these modules is on, every release has this table. Its absence is then damage, not age. */
  readonly alwaysWith?: readonly string[];
}

type Fields = Record<string, unknown>;

/** The data, with the default of each table and field that it lacks. The argument is left as it is. */
function withDefaults<Data>(data: Data): Data {
  const switches = isObject(data) && Array.isArray(data["MODULES"]) ? data["MODULES"].filter(isObject) : [];
  const isOn = (module: string) =>
    switches.find((row) => row["module"] === module)?.["on"] ?? ON_BY_DEFAULT.indexOf(module) >= 0;

  function completed(value: unknown, { each, values, fields }: Outline): unknown {
    if (values && isObject(value)) {
      fields = Object.create(null) as Record<string, Outline>;
      for (const name of Object.keys(value)) Object.assign(fields, { [name]: values });
    }
    if (each && Array.isArray(value)) {
      const entries = value.map((entry) => completed(entry, each));
      return entries.some((entry, index) => entry !== value[index]) ? entries : value;
    }
    if (!fields || !isObject(value)) return value;
    let result = value;
    for (const name of Object.keys(fields)) {
      const outline = fields[name] as Outline;
      const given = ownField(value, name);
      const next = completed(given === undefined && !outline.alwaysWith?.some(isOn) ? outline.default : given, outline);
      if (next === given) continue;
      if (result === value) result = { ...value };
      Object.defineProperty(result, name, { value: next, enumerable: true, writable: true, configurable: true });
    }
    return result;
  }

  return completed(data, OUTLINE) as Data;
}

/** Throws, naming the place, unless the value fits. Fields that were added since pass. */
function requireFit(value: unknown, outline: Outline, place: string): void {
  const { type, each, values, fields, orNull, unchecked } = outline;
  const within = (name: string) => (place ? `${place}.${name}` : name);
  function refuse(expected: string): never {
    const fault = value === undefined ? "is missing" : `must be ${expected}, not ${JSON.stringify(value).slice(0, 40)}`;
    throw new TypeError(`This is not the game's data: ${place || "the data"} ${fault}.`);
  }

  if (unchecked || (value === null && orNull)) return;
  if (type && !IS_OF_TYPE[type](value)) refuse(type);
  if (each) {
    if (!Array.isArray(value)) refuse("a list");
    value.forEach((entry, index) => requireFit(entry, each, `${place}[${index}]`));
  } else if (fields || values) {
    if (!isObject(value)) refuse("an object");
    for (const name of Object.keys(fields ?? value)) {
      requireFit(ownField(value, name), (values ?? fields?.[name]) as Outline, within(name));
    }
  }
}

const IS_OF_TYPE = {
  text: (value: unknown) => typeof value === "string",
  "true or false": (value: unknown) => typeof value === "boolean",
  "a number": (value: unknown) => typeof value === "number",
  "a whole number": (value: unknown) => Number.isInteger(value),
  "an amount": (value: unknown) => typeof value === "number" || (typeof value === "string" && AMOUNT_IN_DIGITS.test(value)),
};

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Every object inherits a `constructor`, which is also a valid name for a column. */
function ownField(record: Fields, name: string): unknown {
  return Object.prototype.hasOwnProperty.call(record, name) ? record[name] : undefined;
}
