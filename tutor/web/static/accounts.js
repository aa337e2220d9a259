// Unsent answers are kept in the browser, and the next person at this computer must not find them.
document.querySelector("#sign-out, [data-ends-session]")?.addEventListener("submit", () => {
  try {
    localStorage.clear();
  } catch {
    // Storage is blocked, so it holds no drafts.
  }
});

// There is no email to recover a mistyped password with, so let people see what they typed.
for (const toggle of document.querySelectorAll("[data-reveals]")) {
  toggle.hidden = false;
  toggle.addEventListener("change", (event) => {
    document.getElementById(toggle.dataset.reveals).type = event.target.checked ? "text" : "password";
  });
}

for (const field of document.querySelectorAll("input[readonly]")) {
  field.addEventListener("focus", () => field.select());
}
