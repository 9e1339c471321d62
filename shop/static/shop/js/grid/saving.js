// Sends changes to the server, one at a time and in order. A typed value stays here, and on screen, until it is saved
// or the designer takes it back.
import { toast } from "../dom.js";
import { announce } from "../live.js";
import { Change } from "./change.js";
import { askAboutConflicts, showRefusal } from "./dialogs.js";
import { fetchJson, postJson } from "./server.js";
import {
  asText,
  cellKey,
  columnNamed,
  emit,
  isOverridden,
  newUid,
  on,
  sheet,
  storedValue,
  takeState,
} from "./sheet.js";
import { forgetSteps, recordStep, steps } from "./steps.js";

const RETRY_MS = 3000;
const [UNREADABLE, TOO_LARGE] = [400, 413];

/** @type {{ queue: Job[], held: Change[], failure: Failure | null, readFailure?: Failure | null }} */
export const saving = {
  // Oldest first.
  queue: [],
  // Refused changes. Editing one of their cells sends them again, whole.
  held: [],
  // Why the first in the queue cannot be sent, and why the rows cannot be read.
  failure: null,
  readFailure: null,
};
let running = false;
let retryTimer = 0;

export const isChange = (/** @type {Job} */ job) => job instanceof Change;
export const unsavedChanges = () => [...saving.held, ...saving.queue.filter(isChange)];
/** @param {Job} job @returns {job is Required<Errand>} */
const canGetStuck = (job) => "stuck" in job;
export const hasUnsaved = (/** @type {string} */ uid) =>
  [saving.held, saving.queue].some((jobs) => jobs.some((job) => isChange(job) && job.rows.has(uid)));

/** What stands in a cell instead of its stored value, if anything.
 * @param {string} uid @param {string} name */
export function unsavedCell(uid, name) {
  if (!hasUnsaved(uid)) return undefined;
  for (const change of unsavedChanges().reverse()) {
    const [cell, problem] = [change.rows.get(uid)?.get(name), change.problemByCell.get(cellKey(uid, name))];
    const waiting = Boolean(saving.failure) || saving.held.includes(change);
    if (cell || problem) return { text: "", ...cell, problem, waiting };
  }
}

/** @param {string} uid @param {Column} column */
export const cellText = (uid, column) =>
  unsavedCell(uid, column.name)?.text ?? asText(storedValue(uid, column), column);
/** @param {string} uid @param {Column} column */
export const baseOf = (uid, column) => unsavedCell(uid, column.name)?.base ?? { value: storedValue(uid, column) };

/** Saves the entries as one change.
 * @param {Entry[]} entries */
export function saveCells(entries, reason = document.getElementById("grid-reason").value) {
  const change = new Change(reason);
  // An undo that is on its way may yet change what a cell holds.
  const mayMove = saving.queue.some(canGetStuck);
  for (const { uid, column, text, base } of entries) {
    if (column.derived) continue;
    const isKnown = sheet.columns.includes(column) && !unsavedCell(uid, column.name);
    const settled = isKnown && (!mayMove || sheet.rows.get(uid).local);
    if (settled && !(text === "" && isOverridden(uid, column)) && text === asText(storedValue(uid, column), column))
      continue;
    change.set(uid, column.name, { text, base: base ?? baseOf(uid, column) });
  }
  if (change.rows.size) enter(change);
}

/** Drops unsaved rows, and sends the rest of what they held up.
 * @param {string[]} uids */
export function discardRows(uids) {
  const change = Object.assign(new Change(""), { dropped: new Set(uids.filter(hasUnsaved)) });
  if (change.dropped.size) enter(change);
}

/** Confirm, move or delete. `makeBody` runs at its turn. It is not retried: later it would come as a surprise.
 * @param {string} path @param {() => object} makeBody */
export function request(path, makeBody, doneNotice = "") {
  const run = async () => {
    const answer = await post(path, makeBody());
    if (answer.problems) showRefusal(answer.problems);
    else if (answer.failure || answer.notice || doneNotice)
      toast(answer.failure?.message ?? (answer.notice || doneNotice));
  };
  enter({ run, stuck: ({ message }) => toast(message) });
}

/** Resolves once all that is entered by now has been answered, or cannot be sent. */
export const answered = () => new Promise((resolve) => enqueue({ run: resolve, stuck: resolve }));

export function catchUp() {
  if (!saving.queue.includes(reading)) enqueue(reading);
}

export function retry() {
  for (const change of saving.held) {
    const run = async () => {
      const failure = saving.held.includes(change) && (await send(change));
      if (failure) toast(failure.message);
    };
    saving.queue.push({ run, stuck() {} });
  }
  work();
}

export function discardUnsaved() {
  // A change that is on its way cannot be called back.
  const changes = unsavedChanges().filter((change) => saving.failure || change !== saving.queue[0]);
  steps.entries += 1;
  recordStep(changes, []);
  exchange(changes, []);
  saving.failure = null;
  emit("rows");
  work();
}

/** Takes unsaved changes away, and brings others back: those not yet refused go into the queue, behind `job`.
 * @param {Change[]} away @param {Change[]} back @param {Job} [job] */
export function exchange(away, back, job) {
  const stays = (/** @type {Job} */ other) => !(isChange(other) && away.includes(other));
  saving.held = [...saving.held.filter(stays), ...back.filter(({ problems }) => problems.length)];
  saving.queue = saving.queue.filter(stays);
  saving.queue.splice(saving.queue.indexOf(job) + 1, 0, ...back.filter(({ problems }) => !problems.length));
}

/** @param {Job} job */
function enter(job) {
  steps.entries += 1;
  enqueue(job);
  emit("entered");
}

/** @param {Job} job */
export function enqueue(job) {
  saving.queue.push(job);
  emit("rows");
  work();
}

const dequeue = (/** @type {Job} */ job) => (saving.queue = saving.queue.filter((other) => other !== job));

async function work() {
  if (running) return;
  running = true;
  clearTimeout(retryTimer);
  while (saving.queue.length) {
    const job = saving.queue[0];
    const failure = isChange(job) ? await send(job) : void (await job.run());
    if (failure) turnAwayRequests(job, failure);
    else dequeue(job);
    saving.failure = (saving.queue[0] === job && failure) || null;
    emit("rows");
    if (saving.failure) break;
  }
  if (saving.failure) retryTimer = setTimeout(work, RETRY_MS);
  running = false;
}

/** @param {Job} change @param {Failure} failure */
function turnAwayRequests(change, failure) {
  for (const job of saving.queue.filter(canGetStuck)) {
    // An undo may have taken the change back, which clears the way for the rest.
    if (!saving.queue.includes(change)) return;
    job.stuck(failure);
    dequeue(job);
  }
}

/** Returns the failure when the change has to be sent again. Its token makes that safe.
 * @param {Change} change @returns {Promise<Failure | undefined>} */
async function send(change) {
  const earlier = saving.held.filter((held) => held !== change && change.overlaps(held));
  const whole = change.joinedTo(earlier);
  const { reason, token } = whole;
  const renamedBefore = sheet.renamed;
  const edits = whole.edits();
  const answer = edits.length ? await post("edits/", { edits, reason, token }) : {};
  const problems = answer.problems ?? lastingProblems(answer.failure);
  if (answer.failure && !problems.length) return answer.failure;
  if (problems.length && !unsavedChanges().includes(change)) return;
  if (problems.length && sheet.renamed !== renamedBefore && sheet.renamed.size) return send(change);
  const conflicts = problems.filter(({ conflict }) => conflict);
  if (await settleConflicts(whole, conflicts, edits)) return send(change);
  const isTriedAgain = saving.held.includes(change);
  saving.held = saving.held.filter((held) => held !== change && !earlier.includes(held));
  if (problems.length) {
    whole.refuse(problems);
    saving.held.push(whole);
    if (!isTriedAgain) recordStep(earlier, [whole]);
    emit("refused");
  } else if (whole.rows.size) {
    forgetSteps([whole, ...whole.parts]);
    for (const [uid, name, { base }] of whole) if (columnNamed(name)) base.value = storedValue(uid, columnNamed(name));
  } else if (earlier.length) recordStep(earlier, []);
}

/** A failure that lies in the change itself will not pass, and must not hold up the changes behind it.
 * @param {Failure} failure @returns {Problem[]} */
function lastingProblems(failure) {
  const { message, status } = failure ?? {};
  const advice = gettext("Undo it with Ctrl+Z and enter it in smaller parts, or use Import.");
  if (status === TOO_LARGE) return [{ message: `${message} ${advice}` }];
  return status === UNREADABLE ? [{ message }] : [];
}

/** Whether the designer has chosen between their values and a colleague's.
 * @param {Change} change @param {Problem[]} conflicts @param {ReturnType<Change["edits"]>} sent */
async function settleConflicts(change, conflicts, sent) {
  /** @param {string} uid @param {string} name */
  const cellOf = (uid, name) => change.rows.get(uid).get(name);
  // A cell's base may have moved on since, with what the same person saved in another tab.
  const seen = new Map(sent.map((edit) => [edit.uid, edit.seen]));
  /** @param {string} uid @param {string} name */
  const asSent = (uid, name) => ({ ...cellOf(uid, name), base: { value: seen.get(uid)[name] } });
  const choice = conflicts.length && (await askAboutConflicts(conflicts, asSent));
  for (const { uid, column, current } of choice ? conflicts : []) {
    cellOf(uid, column).base.value = current;
    if (choice === "theirs") for (const part of [change, ...change.parts]) part.rows.get(uid)?.delete(column);
  }
  return Boolean(choice);
}

/** @type {Errand} */
const reading = {
  async run() {
    /** @type {GridState & { failure?: Failure }} */
    const answer = await fetchJson(`rows/?since=${sheet.stamp}`);
    saving.readFailure = answer.failure;
    if (!answer.failure) return take(answer);
    setTimeout(catchUp, RETRY_MS);
    emit("repaint");
  },
};

/** @param {string} path @param {object} body @returns {Promise<Answer>} */
export async function post(path, body) {
  const answer = await postJson(path, { token: newUid(), ...body, since: sheet.stamp, revision: sheet.revision });
  if (!answer.state && !answer.failure) catchUp();
  if (!answer.state) return answer;
  const ownBases = basesLeftAloneBy(answer.byOthers);
  take(answer.state);
  for (const { uid, name, base } of ownBases) if (columnNamed(name)) base.value = storedValue(uid, columnNamed(name));
  return answer;
}

/** Where only the designer's own save or undo moves a cell, what they have typed over it meanwhile is no conflict.
 * @param {OthersChanges} othersChanges */
function basesLeftAloneBy(othersChanges) {
  const theirs = new Map();
  // A row that came or went has no list of columns.
  for (const [uid, names] of othersChanges) theirs.set(uid, (theirs.get(uid) ?? "") + (names || "*"));
  const bases = unsavedChanges().flatMap((change) => [...change].map(([uid, name, { base }]) => ({ uid, name, base })));
  if (sheet.editing) bases.push({ uid: sheet.editing.uid, name: sheet.editing.column.name, base: sheet.editing.base });
  return bases.filter(({ uid, name, base: { value } }) => {
    const [column, changed] = [columnNamed(name), theirs.get(uid) ?? ""];
    const wasUpToDate = column && asText(value) === asText(storedValue(uid, column));
    return wasUpToDate && !changed.includes("*") && !changed.includes(`,${name},`);
  });
}

/** @param {GridState} state */
function take(state) {
  takeState(state);
  announce(state);
  if (state.checking) readTimedMarks();
}

let isReadingMarks = false;
/** Outside the queue, so that the next save does not wait for a year of events to be checked. */
async function readTimedMarks() {
  if (isReadingMarks) return;
  isReadingMarks = true;
  const asked = sheet.stamp;
  const answer = await fetchJson(`rows/?since=${asked}`);
  isReadingMarks = false;
  if (sheet.stamp !== asked) readTimedMarks();
  else if (answer.stamp === asked) take(answer);
}

on("columns", () => {
  for (const change of unsavedChanges()) change.followColumns(sheet.renamed);
});
document.body.addEventListener("access-restored", work);
addEventListener("beforeunload", (event) => unsavedChanges().length && event.preventDefault());
