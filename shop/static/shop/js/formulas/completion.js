// What is being typed in a formula, and the names that it may become. The formula need not be whole yet.

const WORD = /^[\p{L}_][\p{L}\p{N}\p{M}_]*/u;
const TOKEN = /"(?:[^"]|"")*"?|“[^”]*”?|\[(?:[^\]]|\]\])*\]?|[\p{L}_][\p{L}\p{N}\p{M}_]*|\d+\.?\d*(?:e[-+]?\d*)?|\S/giu;
const CLOSED_BRACKET = /^\[(?:[^\]]|\]\])*\]$/;
const FINALS = "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ";
const FIRST_FINAL = 0x11a8;
const VOWELS = { ㅘ: "ㅗㅏ", ㅙ: "ㅗㅐ", ㅚ: "ㅗㅣ", ㅝ: "ㅜㅓ", ㅞ: "ㅜㅔ", ㅟ: "ㅜㅣ", ㅢ: "ㅡㅣ" };
const KEYS_OF = new Map(
  [
    ...FINALS.split(" ").map((keys, at) => [String.fromCharCode(FIRST_FINAL + at), keys]),
    ...Object.entries(VOWELS),
  ].map(([letter, keys]) => [letter.normalize("NFKD"), keys.normalize("NFKD")]),
);

/** Hangul as the keys that type it: on the way to 가격, the box holds 각.
 * @param {string} text */
const folded = (text) =>
  [...text.normalize("NFKD").toLowerCase().replace(/[\s_]/g, "")].map((each) => KEYS_OF.get(each) ?? each).join("");
const isName = (token = "") => WORD.test(token) || token.startsWith("[");
/** @param {string} token */
const bare = (token) =>
  token.startsWith("[") ? token.slice(1, CLOSED_BRACKET.test(token) ? -1 : undefined).replaceAll("]]", "]") : token;

/** The name that the caret is in, or the empty place for one. Null in text, and behind a value.
 * @param {string} text @param {number} caret @returns {Spot | null} */
export function spotAt(text, caret) {
  const tokens = text.slice(0, caret).match(TOKEN) ?? [];
  const last = tokens.at(-1) ?? "";
  const isOpen = text.slice(0, caret).endsWith(last) && isName(last) && !CLOSED_BRACKET.test(last);
  const typed = isOpen ? tokens.pop() : "";
  if (!isOpen && (isName(last) || /^["“\d)%]/.test(last))) return null;
  const path = [];
  while (tokens.at(-1) === "." && isName(tokens.at(-2))) path.unshift(bare(tokens.splice(-2)[0]));
  const bracketed = typed.startsWith("[");
  const rest = typed && text.slice(caret).match(bracketed ? /^[^[\]]*\]/ : /^[\p{L}\p{N}\p{M}_]*/u)?.[0];
  return { word: bare(typed), bracketed, path, start: caret - typed.length, end: caret + (rest?.length ?? 0) };
}

/** The innermost function whose brackets hold the caret, and which of its arguments that is in.
 * @param {string} text @param {number} caret */
export function callAt(text, caret) {
  const open = [];
  let before = "";
  for (const token of text.slice(0, caret).match(TOKEN) ?? []) {
    if (token === "(") open.push({ name: WORD.test(before) ? before.toUpperCase() : "", argument: 0 });
    else if (token === ")") open.pop();
    else if (",;".includes(token) && open.length) open.at(-1).argument += 1;
    before = token;
  }
  return open.findLast(({ name }) => name) ?? null;
}

/** Which of a function's parameters an argument is. Past the last that is spelled out, it is the “…”.
 * @param {string[]} parameters @param {number} argument */
export function parameterOf(parameters, argument) {
  return parameters.includes("…") ? Math.min(argument, parameters.indexOf("…")) : argument;
}

/** @param {FormulaName[]} names @param {string} word */
export function named(names, word) {
  /** @param {string} text */
  const isIt = (text) => folded(text) === folded(word);
  return names.find(({ name }) => isIt(name)) ?? names.find(({ titles }) => titles.some(([title]) => isIt(title)));
}

/** Best first: the very word, then those that start with it, then those that hold it. One that is found by its title
 * is written by its title.
 * @param {FormulaName[]} names @param {Spot} spot @returns {Completion[]} */
export function completions(names, { word, bracketed }) {
  const wanted = folded(word);
  const offered = names.filter(({ kind }) => !(bracketed && kind === "function"));
  const found = offered.map((name) => {
    const own = [name.name, name.text];
    const ranked = (bracketed ? [...name.titles, own] : [own, ...name.titles]).map(([spelling, text]) => {
      const at = folded(spelling).indexOf(wanted);
      const isInside = at > 0 && wanted.length > 1 && name.kind !== "function";
      return { name, text, rank: folded(spelling) === wanted ? 0 : at === 0 ? 1 : isInside ? 2 : 3 };
    });
    return ranked.reduce((best, each) => (each.rank < best.rank ? each : best));
  });
  return found.filter(({ rank }) => rank < 3).sort((one, other) => one.rank - other.rank);
}

/** What takes the spot's place. A function brings its bracket and a table its dot, unless that stands there already.
 * @param {Completion} completion @param {string} following */
export function insertion({ name: { kind }, text }, following) {
  const opener = { function: "(", table: "." }[/** @type {string} */ (kind)] ?? "";
  return following.startsWith(opener) ? text : text + opener;
}
