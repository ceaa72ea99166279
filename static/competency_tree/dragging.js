// Dropping on the middle of a row puts the dragged rows under it; on its edges, beside it.
const EDGE = 0.27;

export function enableDragging(container, { begin, mayDrop, drop }) {
  let dragging = false;
  let marked = null;

  function mark(row, zone) {
    if (marked) delete marked.dataset.drop;
    marked = row;
    if (row) row.dataset.drop = zone;
  }

  container.addEventListener("dragstart", (event) => {
    const row = event.target.closest?.(".node");
    if (!row) return;
    dragging = true;
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setData("text/plain", row.querySelector(".text").textContent);
    begin(row.dataset.code);
  });
  container.addEventListener("dragover", (event) => {
    const row = event.target.closest(".node");
    if (!dragging || !row || !mayDrop(row.dataset.code)) return mark(null);
    event.preventDefault();
    const { top, height } = row.getBoundingClientRect();
    const share = (event.clientY - top) / height;
    mark(row, share < EDGE ? "before" : share > 1 - EDGE ? "after" : "under");
  });
  container.addEventListener("drop", (event) => {
    event.preventDefault();
    if (marked) drop(marked.dataset.code, marked.dataset.drop);
    mark(null);
  });
  container.addEventListener("dragend", () => {
    dragging = false;
    mark(null);
  });
}
