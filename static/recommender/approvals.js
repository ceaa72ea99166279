document.addEventListener("change", (event) => {
  if (!event.target.matches("[data-tick-plans]")) return;
  for (const box of event.target.form.querySelectorAll('[type="checkbox"][name="seen"]')) {
    box.checked = event.target.checked;
  }
});
