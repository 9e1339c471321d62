export const HTMX_FAILURES = /** @type {const} */ (["htmx:sendError", "htmx:responseError"]);

/** Why a request failed; status 0 is no answer. shopsmith names the cause as JSON or text, and a proxy sends a page.
 * @param {number} status */
export function causeOfFailure(status, contentType = "", body = "") {
  if (contentType?.startsWith("application/json")) return JSON.parse(body).error;
  if (contentType?.startsWith("text/plain")) return body.trim();
  if ([413, 414, 431].includes(status))
    return gettext("This is more than the server in front of shopsmith takes at once.");
  if ([0, 502, 503, 504].includes(status)) return gettext("The server does not answer.");
  return interpolate(gettext("The server refused this, with the status %s."), [status]);
}

/** @param {Response} response */
export async function causeOfResponse(response) {
  return causeOfFailure(response.status, response.headers.get("Content-Type"), await response.text());
}
