// Keeps a page up to date: whenever the draft has a new revision, <body> gets the event "draft-changed".
const PULSE_MS = 2000;
const frame = document.querySelector("[data-pulse-url]");
let stamp = frame.dataset.stamp;
let announcements = 0;

export const currentStamp = () => stamp;

export function announce(pulse) {
  announcements += 1;
  if (pulse.stamp === stamp) return;
  stamp = pulse.stamp;
  document.getElementById("finding-counts").innerHTML = pulse.counts;
  document.body.dispatchEvent(new Event("draft-changed"));
}

export async function checkPulse() {
  const before = announcements;
  try {
    const response = await fetch(frame.dataset.pulseUrl, { headers: { Accept: "application/json" } });
    const pulse = response.ok && (await response.json());
    // A save of our own may have overtaken this answer.
    if (pulse && announcements === before) announce(pulse);
  } catch {
    // The server is away. A save says so, and the next pulse tries again.
  }
}

async function beat() {
  if (!document.hidden) await checkPulse();
  setTimeout(beat, PULSE_MS);
}
setTimeout(beat, PULSE_MS);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse());
