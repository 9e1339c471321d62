// Sends changes to the server, one at a time and in order. A typed value stays here, and on screen, until it is saved
// or the designer discards it.
import { csrfToken, toast } from "../dom.js";
import { announce } from "../live.js";
import { showProgress } from "../progress.js";
import { askAboutConflicts, showRefusal } from "./dialogs.js";
import { asText, cellKey, columnNamed, config, emit, newUid, sheet, storedValue, takeState } from "./sheet.js";

const RETRY_MS = 3000;
const GIVE_UP_WAITING_MS = 30000;

/** Cells that are saved together or not at all. */
class Change {
  // uid -> column name -> { text, base }. `base.value` is what the designer saw; a cell's unsaved edits share one base.
  rows = new Map();
  problems = [];
  problemByCell = new Map();
  token = newUid();

  constructor(reason) {
    this.reason = reason;
  }

  set(uid, name, cell) {
    if (!this.rows.has(uid)) this.rows.set(uid, new Map());
    this.rows.get(uid).set(name, cell);
  }

  *[Symbol.iterator]() {
    for (const [uid, cells] of this.rows) for (const [name, cell] of cells) yield [uid, name, cell];
  }

  overlaps(other) {
    return [...this].some(([uid, name]) => other.rows.has(uid) && (sheet.rows.get(uid).local || other.rows.get(uid).has(name)));
  }

  edits() {
    return [...this.rows].map(([uid, cells]) => ({
      op: sheet.rows.get(uid).local ? "add" : "update",
      uid,
      values: Object.fromEntries([...cells].map(([name, { text }]) => [name, text])),
      seen: Object.fromEntries([...cells].map(([name, { base }]) => [name, base.value])),
    }));
  }
}

export const saving = {
  // Changes and other requests (plain functions), oldest first.
  queue: [],
  // Refused changes. Editing one of their cells sends them again, whole.
  held: [],
  // Why the first in the queue cannot be sent: { message, signIn }.
  failure: null,
};
let running = false;
let retryTimer = null;

export const unsavedChanges = () => [...saving.held, ...saving.queue.filter((job) => job instanceof Change)];
export const hasUnsaved = (uid) => [saving.held, saving.queue].some((jobs) => jobs.some((job) => job.rows?.has(uid)));

/** What stands in a cell instead of its stored value: { text, base, problem, waiting }, or undefined. */
export function unsavedCell(uid, name) {
  if (!hasUnsaved(uid)) return undefined;
  for (const change of unsavedChanges().reverse()) {
    const [cell, problem] = [change.rows.get(uid)?.get(name), change.problemByCell.get(cellKey(uid, name))];
    if (cell || problem) return { text: "", ...cell, problem, waiting: Boolean(saving.failure) || saving.held.includes(change) };
  }
}

export const cellText = (uid, column) => unsavedCell(uid, column.name)?.text ?? asText(storedValue(uid, column));
export const baseOf = (uid, column) => unsavedCell(uid, column.name)?.base ?? { value: storedValue(uid, column) };

/** Saves { uid, column, text, base? } entries as one change. */
export function saveCells(entries, reason = document.getElementById("grid-reason").value) {
  const change = new Change(reason);
  for (const { uid, column, text, base } of entries) {
    if (column.derived) continue;
    const unchanged = text === asText(storedValue(uid, column)) && !unsavedCell(uid, column.name);
    if (!unchanged) change.set(uid, column.name, { text, base: base ?? baseOf(uid, column) });
  }
  if (change.rows.size) enqueue(change);
}

/** Undo, redo, confirm or delete. `makeBody` runs at its turn. It is not retried: later it would come as a surprise. */
export function request(path, makeBody = () => ({}), { doneNotice = "", onRefusal = showRefusal } = {}) {
  if (saving.failure) return toast(saving.failure.message);
  enqueue(async () => {
    const answer = await post(path, { ...makeBody(), token: newUid() });
    if (answer.problems) onRefusal(answer.problems);
    else toast(answer.failure?.message ?? answer.error ?? (answer.notice || doneNotice));
  });
}

export function catchUp() {
  if (!saving.queue.includes(fetchRows)) enqueue(fetchRows);
}

export function retry() {
  saving.queue.push(...saving.held.splice(0));
  run();
}

export function discard(changes) {
  saving.held = saving.held.filter((change) => !changes.includes(change));
  // A change that is on its way cannot be called back.
  saving.queue = saving.queue.filter((job, index) => !changes.includes(job) || (running && !saving.failure && index === 0));
  saving.failure = null;
  emit("rows");
  run();
}

/** Drops unsaved rows, and sends the rest of what they held up. */
export function discardRows(uids) {
  for (const change of saving.held.filter((held) => uids.some((uid) => held.rows.has(uid)))) {
    for (const uid of uids) change.rows.delete(uid);
    discard([change]);
    if (change.rows.size) enqueue(change);
  }
}

function enqueue(job) {
  saving.queue.push(job);
  emit("rows");
  run();
}

async function run() {
  if (running) return;
  running = true;
  clearTimeout(retryTimer);
  while (saving.queue.length) {
    const job = saving.queue[0];
    const failure = job instanceof Change ? await send(job) : await job();
    saving.failure = (saving.queue[0] === job && failure) || null;
    if (!saving.failure && saving.queue[0] === job) saving.queue.shift();
    emit("rows");
    if (saving.failure) break;
  }
  if (saving.failure) retryTimer = setTimeout(run, RETRY_MS);
  running = false;
}

/** Returns the failure when the change has to be sent again. Its token makes that safe. */
async function send(change) {
  absorbHeld(change);
  const answer = await post("edits/", { edits: change.edits(), reason: change.reason, token: change.token });
  if (answer.failure) return answer.failure;
  const problems = answer.problems ?? (answer.error ? [{ message: answer.error }] : []);
  const conflicts = problems.filter(({ conflict }) => conflict);
  const choice = conflicts.length && (await askAboutConflicts(conflicts, (uid, name) => change.rows.get(uid).get(name)));
  if (choice) {
    for (const { uid, column, current } of conflicts) {
      change.rows.get(uid).get(column).base.value = current;
      if (choice === "theirs") change.rows.get(uid).delete(column);
    }
    return send(change);
  }
  change.problems = problems;
  change.problemByCell = new Map(problems.map(({ uid, column, message }) => [cellKey(uid, column), message]));
  if (problems.length) saving.held.push(change);
  else for (const [uid, name, { base }] of change) if (base && columnNamed(name)) base.value = storedValue(uid, columnNamed(name));
}

function absorbHeld(change) {
  for (const held of saving.held.filter((other) => change.overlaps(other))) {
    for (const [uid, name, cell] of held) if (!change.rows.get(uid)?.has(name)) change.set(uid, name, cell);
    // The held rows were entered first, and new rows get their positions in this order.
    change.rows = new Map([...held.rows, ...change.rows]);
    change.reason ||= held.reason;
    saving.held.splice(saving.held.indexOf(held), 1);
  }
}

async function fetchRows() {
  const answer = await call(`rows/?since=${sheet.stamp}`);
  if (answer.rows) take(answer);
  else setTimeout(catchUp, RETRY_MS);
}

async function post(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const answer = await call(path, { method: "POST", headers, body: JSON.stringify({ ...body, since: sheet.stamp }) });
  if (answer.state) take(answer.state);
  return answer;
}

function take(state) {
  takeState(state);
  announce(state);
}

async function call(path, options = {}) {
  const headers = { ...options.headers, Accept: "application/json" };
  const done = showProgress();
  try {
    const response = await fetch(config.url + path, { ...options, headers, signal: AbortSignal.timeout(GIVE_UP_WAITING_MS) });
    const isJson = response.headers.get("Content-Type") === "application/json";
    // A 403 that is not ours is Django's, for a CSRF cookie that has been cleared.
    if (response.status === 401 || (response.status === 403 && !isJson)) {
      return { failure: { message: gettext("Your sign-in has expired."), signIn: true } };
    }
    if (isJson && response.status === 503) return { failure: { message: (await response.json()).error } };
    if (isJson) return await response.json();
    if (response.status < 500) return { error: gettext("The server refused this. If it is very large, use Import.") };
    return { failure: { message: gettext("The server could not do that.") } };
  } catch {
    return { failure: { message: gettext("The server does not answer.") } };
  } finally {
    done();
  }
}

addEventListener("beforeunload", (event) => unsavedChanges().length && event.preventDefault());
