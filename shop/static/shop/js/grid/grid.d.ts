// For `tsc --checkJs`: the grid's state. shop/views/grid/ writes the parts that come from the server.

declare const Tabulator: typeof import("tabulator-tables").TabulatorFull;
type ColumnDefinition = import("tabulator-tables").ColumnDefinition;

type Value = string | number | boolean | string[] | null | undefined;
type Choice = [value: string, label: string];
type ColumnFlag = "key" | "isId" | "isPosition" | "provenance" | "prose" | "coded" | "derived";
type SentColumn = { name: string; label: string; numeric: boolean; choices: Choice[] } & Partial<
  Record<ColumnFlag, boolean> & Record<"help" | "kind" | "refersTo" | "suffix", string>
> & { headings?: string[]; decimals?: number | null };
type Column = SentColumn & { index: number; labels: Map<Value, string> };
/** A `local` row is not saved yet; a `gone` one was deleted by someone. */
type Row = { uid: string; cells: Value[]; unconfirmed: string[]; local?: boolean; gone?: boolean };

type GridState = Pulse & {
  rows: [uid: string, unconfirmed: string[], ...cells: Value[]][];
  marks: [uid: string, column: string | null, severity: string][];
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
  /** Its row stays on screen even if someone deletes it. */
  editing: OpenCell | null;
};
type SheetEvent = "columns" | "rows" | "entered" | "refused" | "edit-ended" | ScreenEvent;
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
type Layout = { hidden: string[]; frozen: number; widths: [name: string, pixels: number][] };
type Pinning = { offsets: Map<number, number>; first: number; width: number; outOfSight: number[] };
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
