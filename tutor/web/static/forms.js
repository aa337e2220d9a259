// Keeps the forms of staff pages working after a sign-in in another tab, and ignores a double click.
const DOUBLE_CLICK_MS = 1000;
const tokenUrl = document.querySelector("[data-token-url]").dataset.tokenUrl;
const sentAt = new WeakMap();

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

// Only a page on which something has been typed has anything to lose.
async function onReturn() {
  if (!(await renewToken().catch(() => true))) document.querySelector("main").prepend(notice);
}
addEventListener("input", () => addEventListener("focus", onReturn), { once: true });

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

// The next page may have loaded by a double click's second half, with another item's button in the same place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});
