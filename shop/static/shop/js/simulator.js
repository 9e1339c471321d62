// Runs the simulation that the form asks for. The answer is a stream of JSON lines: progress, then the outcome.
import { drawCharts } from "./charts.js";
import { toast } from "./dom.js";

const TYPING_MS = 400;
const form = document.getElementById("simulation");
const outcome = document.getElementById("outcome");
const running = document.getElementById("running");
const progress = running.querySelector("progress");
let current = null;
let typing = null;

async function* documentsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function simulate() {
  clearTimeout(typing);
  current?.abort();
  const mine = (current = new AbortController());
  const query = `?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(null, "", query);
  progress.value = 0;
  running.hidden = false;
  outcome.ariaBusy = "true";
  let trouble = gettext("The server does not answer.");
  try {
    const response = await fetch(form.dataset.streamUrl + query, { headers: { Accept: "application/json" }, signal: mine.signal });
    if (response.status === 401) return location.reload();
    if (response.status === 503) trouble = (await response.json()).error;
    else for await (const { done, html } of documentsOf(response)) {
      if (html === undefined) progress.value = done;
      else {
        outcome.innerHTML = html;
        outcome.ariaBusy = "false";
        drawCharts(outcome);
      }
    }
  } catch {
    // Stopped on purpose, or cut off. Either way the old outcome stays greyed out.
  }
  if (current !== mine) return;
  running.hidden = true;
  if (outcome.ariaBusy === "true" && !mine.signal.aborted) toast(trouble);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  simulate();
});
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(simulate, TYPING_MS);
});
document.getElementById("stop").addEventListener("click", () => current.abort());
document.body.addEventListener("draft-changed", simulate);
simulate();
