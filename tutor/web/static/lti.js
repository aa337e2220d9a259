// Hands the chosen link back to the platform. Without this script, the form's button does.
document.querySelector("[data-sends-itself]")?.submit();

// Tells the platform that a registration is over.
document.querySelector("[data-closes-in]")?.addEventListener("click", ({ target }) => {
  (window.opener || window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, target.dataset.closesIn);
});
