// Keeps each job's progress on the page up to date.
const POLL_MS = 1000;

async function follow(box) {
  const news = await fetch(box.dataset.job, { headers: { Accept: "application/json" } })
    .then((response) => ([401, 403, 404].includes(response.status) ? { finished: true } : response.json()))
    .catch(() => ({})); // The server may be restarting.
  const state = box.querySelector("[data-state]");
  if (news.html) state.innerHTML = news.html;
  if (!news.finished) return setTimeout(follow, POLL_MS, box);
  if ("reload" in box.dataset) return location.reload();
  box.querySelector("[data-actions]").hidden = true;
  box.querySelector("[role=status]").textContent = state.textContent;
}

for (const box of document.querySelectorAll("[data-job]")) setTimeout(follow, POLL_MS / 2, box);
