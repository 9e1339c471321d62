// One request to the server. The answer is its JSON, or else { failure: { message, status } }; status 0 is no answer.
import { csrfToken } from "../dom.js";
import { causeOfFailure } from "../failures.js";
import { checkPulse } from "../live.js";
import { showProgress } from "../progress.js";
import { config } from "./config.js";
import { emit } from "./sheet.js";

const GIVE_UP_WAITING_MS = 30000;

/** @param {string} path @param {object} body */
export function postJson(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return fetchJson(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Whether the table has been renamed, and is now asked at its new address.
 * @param {AbortSignal} signal */
async function followTable(signal) {
  const response = await fetch(config.locatorUrl, { headers: { Accept: "application/json" }, signal });
  const { url } = response.ok ? await response.json() : {};
  if (url === null) emit("table-gone");
  if (!url || url === config.url) return false;
  config.url = url;
  emit("table-renamed");
  return true;
}

/** @param {string} path @param {RequestInit} options */
export async function fetchJson(path, options = {}) {
  const headers = { ...options.headers, Accept: "application/json" };
  const signal = AbortSignal.timeout(GIVE_UP_WAITING_MS);
  const done = showProgress();
  try {
    const ask = () => fetch(config.url + path, { ...options, headers, signal });
    let response = await ask();
    if (response.status === 404 && (await followTable(signal))) response = await ask();
    const [{ status }, type, body] = [response, response.headers.get("Content-Type"), await response.text()];
    const answer = type === "application/json" && JSON.parse(body);
    if (answer && !("error" in answer)) return answer;
    // The page's bar then offers to sign in, without waiting for its next beat.
    if (status === 401) checkPulse();
    return { failure: { message: causeOfFailure(status, type, body), status } };
  } catch {
    return { failure: { message: causeOfFailure(0), status: 0 } };
  } finally {
    done();
  }
}
