// What the forms that give a seat need: a cookie to hold it, and to be taken once if sent twice.

// Sent with a form that creates a table, so that the same request again finds that table.
const nonce = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let once = nonce();

// A form sent after the Back button is meant anew.
addEventListener("pageshow", () => {
  once = nonce();
});
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method === "post") formData.set("once", once);
});

// Where cookies are blocked, navigator.cookieEnabled may still be true.
function keepsCookies() {
  // biome-ignore-start lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = "spieltisch_trial=1; samesite=lax";
  const kept = document.cookie.includes("spieltisch_trial=");
  document.cookie = "spieltisch_trial=; samesite=lax; max-age=0";
  // biome-ignore-end lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  return kept;
}

const warning = document.getElementById("no-cookies");
if (warning) warning.hidden = keepsCookies();
