// Keeps the forms of staff pages working after a sign-in in another tab, and ignores a double click.
const DOUBLE_CLICK_MS = 1000;
const SESSION_TRUSTED_MS = 60_000;
const tokenUrl = document.querySelector("[data-token-url]").dataset.tokenUrl;
const sentAt = new WeakMap();
const waiting = new WeakSet();
let trustedUntil = Date.now() + SESSION_TRUSTED_MS;

export const SIGNED_OUT = "You are signed out. Sign in again in another tab, then come back to this one.";
const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent: SIGNED_OUT });

// Signing out ends the session that this page's forms belong to. Returns false while there is no new one.
export async function renewToken() {
  const response = await fetch(tokenUrl, { headers: { Accept: "application/json" } });
  if (response.ok) {
    const { token } = await response.json();
    for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = token;
    notice.remove();
  }
  return response.status !== 401;
}

// If the server cannot be asked, the form is sent anyway, and the browser says what is wrong.
const isSignedIn = () => renewToken().catch(() => true);

// Only a page on which something has been typed has anything to lose.
async function onReturn() {
  if (!(await isSignedIn())) document.querySelector("main").prepend(notice);
}
addEventListener("input", () => addEventListener("focus", onReturn), { once: true });

// The session can end in another tab or on another device, and the page that says so would replace the text.
addEventListener("blur", () => (trustedUntil = 0));
async function sendIfSignedIn(form, button) {
  if (waiting.has(form)) return;
  waiting.add(form);
  const signedIn = await isSignedIn();
  waiting.delete(form);
  if (signedIn) {
    trustedUntil = Date.now() + SESSION_TRUSTED_MS;
    form.requestSubmit(button);
  } else {
    document.querySelector("main").prepend(notice);
    notice.scrollIntoView({ block: "center" });
  }
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt.get(form) < DOUBLE_CLICK_MS) event.preventDefault();
  else if (form.elements.csrf_token && Date.now() > trustedUntil) {
    event.preventDefault();
    sendIfSignedIn(form, event.submitter);
  } else sentAt.set(form, event.timeStamp);
});

// The next page may have loaded by a double click's second half, with another item's button in the same place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});
