// Copies the request, and keeps a pasted reply in this tab until the server has it.
const copy = document.getElementById("copy");
const request = document.getElementById("request");
const reply = document.getElementById("reply");

copy.hidden = false;
request.closest("details").open = false;
copy.addEventListener("click", async () => {
  const status = document.getElementById("copied");
  try {
    await navigator.clipboard.writeText(request.value);
    status.textContent = "Copied.";
  } catch {
    // A site that is not served over https has no clipboard.
    request.closest("details").open = true;
    request.select();
    status.textContent = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy the selected text.";
  }
});

try {
  const key = `reply ${location.pathname} ${reply.dataset.number}`;
  reply.value ||= sessionStorage.getItem(key) ?? "";
  reply.addEventListener("input", () => sessionStorage.setItem(key, reply.value));
} catch {
  // Storage is blocked. A refusal still brings the text back in the form.
}
