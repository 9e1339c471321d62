// Keeps a page up to date, or says why it cannot. <body> gets the event "draft-changed" whenever the draft has a new
// revision or a long check of it ends, and "access-restored" when the server answers again. A page that has a
// `shipping_stamp` also gets "shipping-changed", after a release, a promotion or a request for approval.
import { causeOfFailure, causeOfResponse } from "./failures.js";
import { onSignIn } from "./sign-in.js";

const PULSE_MS = 2000;
const PULSE_WHILE_CHECKING_MS = 100;
// After a check that took longer, parts of the page may have been drawn without its findings.
const LONG_CHECK_MS = 1000;
const GIVE_UP_WAITING_MS = 30000;
const frame = document.querySelector("[data-pulse-url]");
const bar = document.getElementById("access-bar");
const counts = document.getElementById("finding-counts");
/** While the game at other times is being checked. @type {number | null} */
let checkingSince = counts.querySelector("[data-checking]") ? -Infinity : null;
let stamp = frame.dataset.stamp;
let announcements = 0;
let failures = 0;

export const currentStamp = () => stamp;

/** @param {Pulse} pulse */
export function announce(pulse) {
  announcements += 1;
  const [isNew, since] = [pulse.stamp !== stamp, checkingSince];
  if (pulse.counts && (isNew || since !== null)) counts.innerHTML = pulse.counts;
  checkingSince = !pulse.checking ? null : pulse.counts ? -Infinity : (since ?? performance.now());
  const hasCaughtUp = !pulse.checking && since !== null && performance.now() - since > LONG_CHECK_MS;
  if (!isNew && !hasCaughtUp) return;
  stamp = pulse.stamp;
  document.body.dispatchEvent(new Event("draft-changed"));
}

export async function checkPulse() {
  const before = announcements;
  try {
    const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(GIVE_UP_WAITING_MS) };
    const response = await fetch(frame.dataset.pulseUrl + (frame.dataset.shipping ? "?shipping=1" : ""), options);
    if (!response.ok) return showFailure(response.status, await causeOfResponse(response));
    const pulse = await response.json();
    clearFailure();
    // A save of our own may have overtaken this answer.
    if (announcements === before) announce(pulse);
    followShipping(pulse.shipping);
  } catch {
    showFailure(0, causeOfFailure(0));
  }
}

/** @param {string} [shipping] */
function followShipping(shipping) {
  if (!shipping || shipping === frame.dataset.shipping) return;
  frame.dataset.shipping = shipping;
  document.body.dispatchEvent(new Event("shipping-changed"));
}

export function askToSignIn() {
  if (document.getElementById("sign-in-dialog")) return;
  const dialog = document.importNode(document.getElementById("sign-in-template").content.querySelector("dialog"), true);
  document.body.append(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  onSignIn(dialog.querySelector("form"), checkPulse);
  dialog.showModal();
  checkPulse();
}

/** @param {number} status @param {string} cause */
function showFailure(status, cause) {
  failures += 1;
  // One pulse that is lost, as in a restart or while the page is being left, is no news.
  if (failures === 1 && (status === 0 || status >= 500)) return;
  const words = `${cause} ${gettext("This page no longer follows the draft.")}`;
  const line = document.getElementById("access-cause");
  if (line.textContent !== words) line.textContent = words;
  bar.querySelector("button").hidden = status !== 401;
  bar.querySelector("a").hidden = status !== 404;
  bar.hidden = false;
}

function clearFailure() {
  document.getElementById("sign-in-dialog")?.close();
  if (!failures) return;
  failures = 0;
  bar.hidden = true;
  document.body.dispatchEvent(new Event("access-restored"));
}

async function beat() {
  if (!document.hidden) await checkPulse();
  awaitBeat();
}
const awaitBeat = () => setTimeout(beat, checkingSince === -Infinity && !failures ? PULSE_WHILE_CHECKING_MS : PULSE_MS);
awaitBeat();
document.addEventListener("visibilitychange", () => document.hidden || checkPulse());
bar.querySelector("button").addEventListener("click", askToSignIn);
