// Single-key shortcuts for review. They press the page's own buttons, and can be switched off.
const SETTING = "review-shortcuts";
const toggle = document.querySelector("#shortcuts input");
let leaving = false;

function showKeys() {
  for (const hint of document.querySelectorAll("kbd[aria-hidden]")) hint.hidden = !toggle.checked;
  for (const button of document.querySelectorAll("[data-key]")) {
    button.ariaKeyShortcuts = toggle.checked ? button.dataset.key : null;
  }
}

function flip(idea) {
  const choices = [...idea.querySelectorAll("input")];
  const next = choices.at(choices[0].checked ? -1 : 0);
  next.checked = true;
  document.querySelector("#changed").textContent = `Idea ${idea.dataset.idea}: ${next.parentElement.textContent}`;
}

// The first press gives the likeliest exception, which is the reverse of the group's credit so far.
function pullOut(wording) {
  const order = wording.dataset.credited ? ["", "0", "1", "0.5"] : ["", "1", "0", "0.5"];
  const value = order[(order.indexOf(wording.querySelector(":checked").value) + 1) % order.length];
  const next = wording.querySelector(`[value="${value}"]`);
  next.checked = true;
  document.querySelector("#changed").textContent = `Answer ${wording.dataset.wording}: ${next.parentElement.textContent}`;
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  // A key that is held down would mark answers that nobody has read.
  if (!toggle.checked || typing || leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = CSS.escape(event.key.toLowerCase());
  const idea = document.querySelector(`[data-idea="${key}"]`);
  const wording = document.querySelector(`[data-wording="${key}"]`);
  const button = document.querySelector(`[data-key="${key}"]`);
  if (!idea && !wording && !button) return;
  event.preventDefault();
  if (idea) flip(idea);
  else if (wording) pullOut(wording);
  else button.click();
});
// This runs after forms.js, which holds a form back while its user is signed out.
window.addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
window.addEventListener("pageshow", () => (leaving = false));

toggle.addEventListener("change", () => {
  localStorage.setItem(SETTING, toggle.checked ? "on" : "off");
  showKeys();
});
toggle.checked = localStorage.getItem(SETTING) !== "off";
toggle.parentElement.hidden = false;
showKeys();
