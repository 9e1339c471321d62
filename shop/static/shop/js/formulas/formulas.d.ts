// For `tsc --checkJs`: what a formula box knows. shop/views/formulas/vocabulary.py writes the names.

/** `text` is the name as a formula spells it, and each title has such a text too. A dot after it `leadsTo` a table. */
type FormulaName = {
  kind: "column" | "constant" | "table" | "function";
  name: string;
  text: string;
  titles: [title: string, text: string][];
  about: string;
  leadsTo?: string;
  parameters?: string[];
};
/** A `word` that is being typed, from `start` to `end`, behind the words and dots of `path`. */
type Spot = { word: string; bracketed: boolean; path: string[]; start: number; end: number };
type Completion = { name: FormulaName; text: string; rank: number };
/** A slider's places, from `least` to `most`. */
type Dial = { least: number; most: number; textAt(place: number): string };
