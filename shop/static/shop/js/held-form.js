// The page that holds a form which met an expired sign-in.
import { renewCsrfToken } from "./csrf.js";
import { onSignIn } from "./sign-in.js";

const held = document.getElementById("held");
if (held) {
  onSignIn(document.getElementById("sign-in"), () => {
    renewCsrfToken(held);
    // A field named "submit" would hide the form's own method.
    HTMLFormElement.prototype.submit.call(held);
  });
}
