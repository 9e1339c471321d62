// Runs the simulation that the form asks for. The answer is a stream of JSON lines: progress, then the outcome.
import { drawCharts } from "./charts.js";
import { toast } from "./dom.js";
import { causeOfFailure, causeOfResponse } from "./failures.js";
import { askToSignIn } from "./live.js";

const TYPING_MS = 400;
const form = document.getElementById("simulation");
const outcome = document.getElementById("outcome");
const running = document.getElementById("running");
const outdated = document.getElementById("outdated");
const progress = running.querySelector("progress");
/** @type {AbortController | null} */
let current = null;
let typing = 0;

/** @param {Response} response */
async function* documentsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Nothing can be downloaded from an outcome that is no longer the answer. */
function markOutcome() {
  outcome.ariaBusy = "true";
  outcome.querySelector("#download")?.toggleAttribute("inert", true);
}

async function simulate() {
  clearTimeout(typing);
  current?.abort();
  const mine = new AbortController();
  current = mine;
  const query = `?${new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]))}`;
  history.replaceState(null, "", query);
  progress.value = 0;
  running.hidden = false;
  outdated.hidden = true;
  markOutcome();
  let trouble = causeOfFailure(0);
  try {
    const options = { headers: { Accept: "application/json" }, signal: mine.signal };
    const response = await fetch(form.dataset.streamUrl + query, options);
    if (response.status === 401) askToSignIn();
    if (response.headers.get("Content-Type") !== "application/x-ndjson") trouble = await causeOfResponse(response);
    else
      for await (const { done, html } of documentsOf(response)) {
        if (html === undefined) progress.value = done;
        else {
          outcome.innerHTML = html;
          outcome.ariaBusy = "false";
          drawCharts(outcome);
        }
      }
  } catch {
    // Stopped on purpose, or cut off. Either way the old outcome stays marked.
  }
  if (current !== mine) return;
  running.hidden = true;
  if (outcome.ariaBusy === "false") return;
  outdated.hidden = !outcome.firstElementChild;
  if (!mine.signal.aborted) toast(trouble);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  simulate();
});
form.addEventListener("input", () => {
  // The run under way answers the question as it was.
  current?.abort();
  current = null;
  markOutcome();
  clearTimeout(typing);
  typing = setTimeout(simulate, TYPING_MS);
});
document.getElementById("stop").addEventListener("click", () => current?.abort());
document.body.addEventListener("draft-changed", simulate);
document.body.addEventListener("access-restored", () => outcome.ariaBusy === "true" && simulate());
simulate();
