// A list whose rows are added with a picker, removed, and moved by dragging or with buttons.

function startOrderedList(frame) {
  const list = frame.querySelector("ol");
  const picker = frame.querySelector("[data-adder] select").tomselect;
  const rows = () => [...list.querySelectorAll(":scope > li:not([hidden])")];
  const rankOf = (row) => row.querySelector("[name$=-rank]");
  let dragged = null;

  function moved(row) {
    rows().forEach((each, place) => rankOf(each) && (rankOf(each).value = place + 1));
    const name = row.querySelector("[data-name]").textContent;
    frame.querySelector("[role=status]").textContent = `${name}: ${rows().indexOf(row) + 1} / ${rows().length}`;
  }

  list.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (!button) return;
    const row = button.closest("li");
    const place = rows().indexOf(row);
    if (button.dataset.do === "remove") {
      const flag = row.querySelector("[name$=-DELETE]");
      if (flag) [flag.value, row.hidden] = ["on", true];
      else row.remove();
      (rows()[place] ?? rows().at(-1))?.querySelector("[data-do=remove]").focus();
      return;
    }
    if (button.dataset.do === "up") rows()[place - 1]?.before(row);
    else rows()[place + 1]?.after(row);
    button.focus();
    moved(row);
  });

  list.addEventListener("dragstart", (event) => {
    dragged = event.target.closest?.("[draggable]")?.closest("li");
    if (!dragged) return;
    event.dataTransfer.setData("text/plain", "");
    event.dataTransfer.setDragImage(dragged, 16, 16);
  });
  list.addEventListener("dragover", (event) => dragged && event.preventDefault());
  list.addEventListener("drop", (event) => {
    const target = event.target.closest("li");
    if (!dragged || !target) return;
    event.preventDefault();
    if (rows().indexOf(target) < rows().indexOf(dragged)) target.before(dragged);
    else if (target !== dragged) target.after(dragged);
    moved(dragged);
  });
  list.addEventListener("dragend", () => (dragged = null));

  picker.on("item_add", (value) => {
    const choice = picker.options[value];
    picker.clear(true);
    if (rows().some((row) => row.querySelector("[data-id]").value === value)) return;
    const total = frame.querySelector("[name$=-TOTAL_FORMS]");
    const lastRank = Math.max(0, ...rows().map((row) => Number(rankOf(row)?.value ?? 0)));
    const html = frame.querySelector("template").innerHTML;
    list.insertAdjacentHTML("beforeend", total ? html.replaceAll("__prefix__", total.value++) : html);
    const row = list.lastElementChild;
    row.querySelector("[data-name]").textContent = choice.text;
    row.querySelector("[data-id]").value = value;
    if (rankOf(row)) rankOf(row).value = lastRank + 1;
    startPickers(row);
    row.dispatchEvent(new CustomEvent("row-added", { bubbles: true, detail: choice }));
  });
}

document.addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-ordered]").forEach(startOrderedList));
