// Hands the chosen link back to the platform. Without this script, the form's button does.
document.querySelector("[data-sends-itself]").submit();
