// "Add a session" and "Add a skill" copy the formset's empty row.

for (const rows of document.querySelectorAll("[data-rows]")) {
  const total = rows.querySelector(`[name="${rows.dataset.rows}-TOTAL_FORMS"]`);
  const empty = rows.querySelector("template");
  rows.querySelector("[data-add-row]").addEventListener("click", () => {
    empty.insertAdjacentHTML("beforebegin", empty.innerHTML.replaceAll("__prefix__", total.value++));
    const row = empty.previousElementSibling;
    startPickers(row);
    row.querySelector("input:not([type=hidden])").focus();
  });
}
