// For `tsc --checkJs`: the grid's state. shop/views/grid/ writes the parts that come from the server.

declare const Tabulator: typeof import("tabulator-tables").TabulatorFull;
type ColumnDefinition = import("tabulator-tables").ColumnDefinition;

type Key = string | number;
type Value = Key | boolean | Key[] | null | undefined;
type Choice = [value: string, label: string];
/** What a column can do. The values of one that is `inDigits` are numbers written as text, to keep them exact. */
type Capability = "isTick" | "isList" | "isMoment" | "inDigits" | "suggests" | "isId" | "takesAnyText" | "computable";
type ColumnFlag = Capability | "isImage" | "key" | "isPosition" | "provenance" | "prose" | "coded" | "derived";
/** Its `id` outlives a rename. */
type SentColumn = { id: string; name: string; label: string; numeric: boolean; choices: Choice[] } & Partial<
  Record<ColumnFlag, boolean> & Record<"help" | "refersTo" | "suffix" | "formula" | "shownAfter", string>
> & {
    headings?: string[];
    startsHidden?: boolean;
    decimals?: number | null;
    listForm?: [opening: string, separator: string, closing: string];
    /** The columns of its own row that its formula reads. */
    inputs?: string[];
  };
type Column = SentColumn & { index: number; labels: Map<Value, string> };
/** A `local` row is not saved yet; a `gone` one was deleted by someone. In a table with an order of its own, a saved
 * row has a `place`, and an inserted one stands `above` another. */
type Row = { uid: string; cells: Value[]; unconfirmed: string[] } & Partial<{
  local: boolean;
  gone: boolean;
  place: number[];
  above: string;
  overrides: string[];
  face: Face;
}>;
/** Of the row behind a key, the reader's language first. Null where there is no such row. */
type Names = string[] | null;

type GridState = Pulse & {
  rows: [uid: string, unconfirmed: string[], ...cells: Value[]][];
  marks: [uid: string, column: string | null, severity: string][];
  /** Those of `marks` that hold only at times. */
  timedMarks?: GridState["marks"];
  /** By the table that is referred to. */
  names?: Record<string, [key: Key, names: Names][]>;
  targetFaces?: Record<string, [key: Key, face: Face][]>;
  /** By uid. */
  faces?: Record<string, Face>;
  /** One for each of `rows`. */
  places?: number[][];
  /** By uid, the overridden columns of those of `rows` that have any. */
  overrides?: Record<string, string[]>;
  usual?: Sheet["usual"];
  rowNotes?: Sheet["rowNotes"];
  columns?: SentColumn[];
  removed?: string[];
};
type Failure = { message: string; status: number };
type Problem = { message: string; uid?: string; column?: string; conflict?: boolean; current?: Value };
type OthersChanges = [uid: string, columns: string][];
type Answer = { state?: GridState; byOthers?: OthersChanges; notice?: string; problems?: Problem[]; failure?: Failure };

type Sheet = {
  stamp: string;
  revision: number | undefined;
  columns: Column[];
  rows: Map<string, Row>;
  marks: Map<string, string>;
  markedRows: Set<string>;
  /** By uid and column. `how` is empty for a cell that only follows its formula. */
  usual: Record<string, Record<string, [value: Value, how: string]>>;
  rowNotes: Record<string, string>;
  names: Map<string, Map<Key, Names>>;
  /** By `cellKey` of a table and a key. */
  targetFaces: Map<string, Face>;
  /** The new name of each column that the last "columns" event renamed. */
  renamed: Map<string, string>;
  /** Its row stays on screen even if someone deletes it. */
  editing: OpenCell | null;
};
type SheetEvent = "columns" | "places" | "rows" | "entered" | "refused" | "edit-ended" | TableEvent | ScreenEvent;
type TableEvent = "table-renamed" | "table-gone" | "usual-values";
type ScreenEvent = "columns-arranged" | "rows-listed" | "rearranged" | "selection" | "repaint" | "painted";
type Shown = { uids: string[]; rowIndex: Map<string, number>; columns: Column[]; blankUid: string | null };
type Query = {
  search: string;
  marked: boolean;
  sort: string | null;
  descending: boolean;
  filters: Map<string, string>;
};
type AddressPart = [name: string, value: string | false | null | undefined];
/** Columns by id. Without a number of `frozen` ones, the key is frozen. `revealed` overrules `startsHidden`. */
type Layout = { hidden: string[]; revealed: string[]; frozen: number | null; widths: [id: string, pixels: number][] };
/** It lists the columns that it shows, so that a new one does not join it. */
type ViewLayout = Omit<Layout, "hidden" | "revealed"> & { shown: string[] };
type Point = { uid: string; x: number; y: number };
type Pinning = { offsets: Map<number, number>; first: number; width: number; outOfSight: number[] };
type Slot = { index: number; left: number; width: number; gap: number };
/** The cells that every row has for now. `width` is that of all the columns. */
type RowPlan = { columns: Column[]; frozen: number; slots: Slot[]; width: number };
type Corner = { row: number; column: number; uid: string; name: string };
type Bounds = { top: number; bottom: number; left: number; right: number };
type Block = string[][];
type CopiedCell = { text: string; numeric: boolean };

/** What the designer saw in a cell. Its unsaved edits share one base. */
type Base = { value: Value };
type TypedCell = { text: string; base: Base };
type ChangedCell = [uid: string, name: string, cell: TypedCell];
type Entry = { uid: string; column: Column; text: string; base?: Base | null };
type OpenCell = { uid: string; column: Column; base: Base; opening: string | null; arrowsMove: boolean };
type Change = import("./change.js").Change;
/** A request that is no change. `stuck` is called instead of `run` when a change ahead of it cannot be sent. */
type Errand = { run(...none: undefined[]): unknown; stuck?(failure: Failure): void };
type Job = Change | Errand;
/** A step `took` some unsaved changes away and `put` others in their place. Its `revision` is the draft's when it was
 * last done or undone, which gives its place among the saved steps. */
type Step = { took: Change[]; put: Change[]; revision?: number; entries?: number };
