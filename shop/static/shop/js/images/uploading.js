// Sends image files. A folder goes a few files at a time, so that no request is larger than a proxy allows.
import { csrfToken } from "../dom.js";
import { causeOfFailure, causeOfResponse } from "../failures.js";
import { showProgress } from "../progress.js";

/** @typedef {import("../folders.js").Member} Member */
/** @typedef {Record<"images" | "refused", Record<string, string>>} Uploaded By file: its image, or why it has none. */

const FILES_AT_ONCE = 40;
/** @type {Record<"uploadUrl" | "pageUrl" | "tooMany" | "tooLarge", string> &
 *   { passedOver: string[], mostFiles: number, mostBytes: number }} */
export const settings = JSON.parse(document.getElementById("image-settings").textContent);

/** Throws an error that names the cause.
 * @param {string} url @param {[string, string | File][]} fields */
async function post(url, fields) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  const headers = { "X-CSRFToken": csrfToken(), Accept: "application/json" };
  const done = showProgress();
  const response = await fetch(url, { method: "POST", headers, body })
    .catch(() => Promise.reject(new Error(causeOfFailure(0))))
    .finally(done);
  if (!response.ok) throw new Error(await causeOfResponse(response));
  return response.json();
}

/** @param {string} url @param {string} row @param {string} column @param {File} file */
export async function sendToRow(url, row, column, file) {
  if (file.size > settings.mostBytes) throw new Error(settings.tooLarge);
  await post(url, Object.entries({ row, column, file }));
}

/** @param {Member[]} members @param {(sent: number, all: number) => void} tell @returns {Promise<Uploaded>} */
export async function upload(members, tell) {
  const meant = members.filter(({ path }) => !settings.passedOver.some((end) => path.toLowerCase().endsWith(end)));
  if (meant.length > settings.mostFiles) throw new Error(settings.tooMany);
  const tooLarge = meant.filter(({ file }) => file.size > settings.mostBytes);
  /** @type {Uploaded} */
  const uploaded = { images: {}, refused: Object.fromEntries(tooLarge.map(({ path }) => [path, settings.tooLarge])) };
  const waiting = meant.filter((member) => !tooLarge.includes(member));
  while (waiting.length) {
    tell(meant.length - waiting.length, meant.length);
    let bytes = 0;
    const past = waiting.findIndex(({ file }, at) => {
      bytes += file.size;
      return bytes > settings.mostBytes || at === FILES_AT_ONCE;
    });
    const batch = waiting.splice(0, past < 0 ? waiting.length : past);
    const answer = await post(
      settings.uploadUrl,
      batch.flatMap((member) => Object.entries(member)),
    );
    Object.assign(uploaded.images, answer.images);
    Object.assign(uploaded.refused, answer.refused);
  }
  if (!Object.keys({ ...uploaded.images, ...uploaded.refused }).length)
    throw new Error(gettext("There is no image among these files."));
  return uploaded;
}

/** @param {number} sent @param {number} all */
export const progressText = (sent, all) => interpolate(gettext("Reading the files: %s of %s…"), [sent, all]);

/** Calls `drop` for files that are dropped on the page, and `over` while they are above it, with null when they leave.
 * @param {(event: DragEvent) => void} drop @param {(target: HTMLElement | null) => void} over */
export function takeDrops(drop, over) {
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      over(name === "dragover" ? event.target : null);
      if (name === "drop") drop(event);
    });
  }
}
