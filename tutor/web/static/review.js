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

// Each press moves the wording on: with the group, right, partly right, wrong.
function pullOut(wording) {
  const choices = [...wording.querySelectorAll("input")];
  const next = choices[(choices.findIndex((each) => each.checked) + 1) % choices.length];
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
document.addEventListener("submit", () => (leaving = true));
window.addEventListener("pageshow", () => (leaving = false));

toggle.addEventListener("change", () => {
  localStorage.setItem(SETTING, toggle.checked ? "on" : "off");
  showKeys();
});
toggle.checked = localStorage.getItem(SETTING) !== "off";
toggle.parentElement.hidden = false;
showKeys();
