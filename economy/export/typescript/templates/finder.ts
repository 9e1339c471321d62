export interface Finder {
${signatures}}

/** Finds the rows of your own tables by key, in any case. The data may be newer or older, as a client's is. */
export function createFinder(data: object): Finder {
  const membersOf = (value: unknown): unknown[] => Object.keys(Object(value)).map((name) => Object(value)[name]);
  const keyOf = (parts: unknown[]) => JSON.stringify(parts.map((part) => String(part).toLowerCase()));

  /** Each step of the path to the rows takes one member or, as null, all of them. */
  function finder<Row>(path: (string | null)[], fields: string[]): (...key: unknown[]) => Row | undefined {
    let index: Record<string, Row> | undefined;
    return (...key) => {
      if (!index) {
        let rows: unknown[] = [data];
        for (const step of path) {
          const reached: unknown[] = [];
          for (const from of rows) {
            for (const each of step === null ? membersOf(from) : [Object(from)[step]]) reached.push(each);
          }
          rows = reached;
        }
        index = {};
        for (const row of rows) index[keyOf(fields.map((field) => Object(row)[field]))] = row as Row;
      }
      return index[keyOf(key.slice(0, fields.length))];
    };
  }

  return {
${finders}  };
}

/** The row of SHOP_DATA with this key, or undefined. */
export const find: Finder = createFinder(SHOP_DATA);
