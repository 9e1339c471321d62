// One sign for whatever keeps a person waiting: a link, a form, a download or a part of the page.
const DOWNLOAD_CHECK_MS = 200;
const sign = document.getElementById("progress-sign");
const waits = new Set();

/** Shows the sign until the returned function is called. Its style sheet holds it back while the wait is short. */
export function showProgress() {
  const done = () => {
    waits.delete(done);
    sign.hidden = waits.size === 0;
  };
  waits.add(done);
  sign.hidden = false;
  return done;
}

document.addEventListener("htmx:beforeSend", ({ detail }) => detail.xhr.addEventListener("loadend", showProgress()));

// A page is not told that its link led to a file, so the server changes this cookie with each one.
const lastDownload = () => document.cookie.match(/(?:^|; )shopsmith_download=([^;]*)/)?.[1];
let stay = () => {};

addEventListener("beforeunload", (event) => {
  stay();
  const [done, before] = [showProgress(), lastDownload()];
  // Prevented means that the browser asked first, and the answer may have been to stay.
  const check = setInterval(() => (event.defaultPrevented || lastDownload() !== before) && stay(), DOWNLOAD_CHECK_MS);
  stay = () => {
    clearInterval(check);
    done();
  };
});
addEventListener("pagehide", () => stay());
// Esc stops the loading.
addEventListener("keydown", ({ key }) => key === "Escape" && stay());
