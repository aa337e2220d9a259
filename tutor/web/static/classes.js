// A new class starts in the instructor's own time zone.
const zones = document.querySelector("[data-guess-zone] select");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

// A topic's box ticks all of its questions, and shows whether they are all ticked.
for (const toggle of document.querySelectorAll("[data-ticks-all]")) {
  const group = toggle.closest("fieldset");
  const all = toggle.querySelector("input");
  const boxes = [...group.querySelectorAll("input[name=question]")];
  const show = () => {
    all.checked = boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  };
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  group.addEventListener("change", show);
  toggle.hidden = false;
  show();
}
