// Sends the editor's forms in the background, so that the page keeps its place and a failure keeps the text.
import { renewToken, SIGNED_OUT } from "./forms.js";

const main = document.querySelector("main");
const announcement = Object.assign(document.createElement("p"), { className: "visually-hidden", ariaLive: "polite" });
main.before(announcement);

async function post(form, body) {
  const attempt = () => fetch(form.getAttribute("action"), { method: "POST", body });
  let response = await attempt();
  if ([400, 401].includes(response.status)) {
    if (!(await renewToken())) throw SIGNED_OUT;
    body.set("csrf_token", form.elements.csrf_token.value);
    response = await attempt();
  }
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

async function send(form, button) {
  const body = new FormData(form, button);
  body.set("check_later", "yes");
  const focused = document.activeElement;
  const before = { id: focused.id, action: focused.name === "action" && focused.value, caret: focused.selectionStart };
  form.inert = true; // Anything typed now would be missing from the page that comes back.
  let problem = "The server cannot be reached.";
  try {
    const [response, page] = await post(form, body);
    if (response.redirected && response.ok) return leave(form, response.url, page);
    if (page.getElementById(form.id)) return show(page, form.id, before);
    problem = page.querySelector("main p")?.textContent ?? problem;
  } catch (error) {
    if (error === SIGNED_OUT) problem = error;
  }
  form.inert = false;
  form.querySelector("#problem").textContent = `${problem} Your text is still here.`;
  focused.focus();
}

function leave(form, address, page) {
  delete form.dataset.unsaved;
  form.inert = false;
  // Fetching that page used up its messages, so it is shown as it came if this script can serve it.
  if (!page.getElementById(form.id)) return location.assign(address);
  show(page, form.id, {});
  scrollTo(0, 0);
}

function show(page, formId, before) {
  const trialScroll = main.querySelector(".trial")?.scrollTop;
  const position = scrollY;
  main.replaceChildren(...page.querySelector("main").childNodes);
  document.title = page.title;
  const form = document.getElementById(formId);
  history.replaceState(null, "", form.getAttribute("action"));
  scrollTo(0, position);
  main.querySelector(".trial")?.scrollTo(0, trialScroll);

  const [error, problem] = [main.querySelector(":scope > .notice.error"), form.querySelector("#problem")];
  if (error) {
    problem.textContent = error.textContent;
    error.remove();
  }
  const sameButton = [...form.querySelectorAll("button:not([hidden])")].find((each) => each.value === before.action);
  const target = main.querySelector("[autofocus]") ?? document.getElementById(before.id) ?? sameButton;
  target?.focus({ preventScroll: true });
  if (target?.id === before.id && before.caret != null) target.setSelectionRange?.(before.caret, before.caret);
  (error ? problem : target)?.scrollIntoView({ block: "nearest" });
  announcement.textContent = main.querySelector("[data-news], #saving")?.textContent ?? "";
  if (form.querySelector("[data-due]")) check(form);
}

// The author may type on meanwhile, so only the findings are taken from the page that comes back.
async function check(form) {
  const body = new FormData(form);
  body.set("action", "check");
  const note = form.querySelector("#checks p");
  note.textContent = "Checking…";
  const [, page] = await post(form, body).catch(() => []);
  if (!page?.getElementById("checks") || page.querySelector("[data-due]")) {
    note.textContent = page?.querySelector("main > .notice")?.textContent ?? "The checks could not run.";
    return;
  }
  for (const part of ["#checks", "#findings"]) form.querySelector(part).replaceChildren(...page.querySelector(part).childNodes);
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

main.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "question-editor" || target.closest(".trial")) return;
  target.form.dataset.unsaved = "";
  document.getElementById("saving").textContent = "Not saved yet";
});

addEventListener("keydown", (event) => {
  const press = (selector) => {
    event.preventDefault();
    main.querySelector(`form:not([inert]) ${selector}`)?.click();
  };
  const enter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (enter && event.target.id === "answer") press("[value=try]");
  if (enter && "enterSends" in event.target.dataset) press("#send");
  if (event.key === "s" && (event.ctrlKey || event.metaKey) && main.querySelector("#question-editor")) press("[value=save]");
});

addEventListener("beforeunload", (event) => main.querySelector("[data-unsaved]") && event.preventDefault());
