// Sends turns without leaving the page, and keeps unsent text across reloads.
const form = document.getElementById("chat");
const [text, transcript, problem, announcement, finish] = ["text", "transcript", "problem", "announcement", "finish"].map(
  (id) => document.getElementById(id),
);
const OFFLINE = "The tutor could not be reached. Your text is still here: send it again in a moment.";

// A browser that blocks storage throws on any use of it. The chat then works on without drafts.
function withStorage(use) {
  try {
    return use(localStorage, form.dataset.draft);
  } catch {
    return null;
  }
}

function keepDraft() {
  withStorage((storage, key) => (text.value ? storage.setItem(key, text.value) : storage.removeItem(key)));
}

function restoreDraft() {
  const draft = withStorage((storage, key) => storage.getItem(key));
  // The turn may have arrived although its reply never did.
  const arrived = transcript.lastElementChild.querySelector(".student")?.lastChild.textContent === draft;
  if (draft && !arrived && !text.value) text.value = draft;
  keepDraft();
}

function showLatest() {
  window.scrollTo(0, document.body.scrollHeight);
  const latest = transcript.lastElementChild.querySelector(".tutor");
  if (latest.getBoundingClientRect().top < 0) latest.scrollIntoView();
}

function showNews(news, sent) {
  transcript.insertAdjacentHTML("beforeend", news.turns.join(""));
  document.getElementById("ideas").innerHTML = news.ideas;
  form.elements.number.value = news.number;
  announcement.textContent = news.reply;
  // The student may have typed on while waiting.
  if (!news.error && text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
  keepDraft();
  finish.hidden = !news.done;
  document.getElementById("answering").hidden = news.done && !text.value;
  (news.done ? finish : text).focus({ preventScroll: true });
  showLatest();
}

function showDisputed(button, html) {
  button.insertAdjacentHTML("afterend", html);
  button.nextElementSibling.focus();
  button.remove();
}

async function post(button) {
  const sent = button.name === "ask" ? "" : text.value;
  const body = new URLSearchParams(new FormData(form, button));
  const address = button.getAttribute("formaction") ?? form.action;
  const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
  const news = await response.json();
  problem.textContent = news.error ?? "";
  if (news.turns) showNews(news, sent);
  else if (news.html) showDisputed(button, news.html);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.classList.contains("waiting")) return;
  form.classList.add("waiting");
  problem.textContent = announcement.textContent = "";
  try {
    await post(event.submitter);
  } catch {
    problem.textContent = OFFLINE;
  }
  form.classList.remove("waiting");
});

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit(document.getElementById("send"));
  }
});
text.addEventListener("input", keepDraft);

restoreDraft();
if (!location.hash) showLatest();
