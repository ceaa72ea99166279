// The role editor: level choices for a new row, and stacks that follow the role's tags.

document.addEventListener("DOMContentLoaded", () => {
  const tags = document.getElementById("id_tag_names").tomselect;
  const stackOf = (row) => row.querySelector("[name$=-stack]").tomselect;
  const spelled = (names) => JSON.stringify([...names].sort());
  let before = spelled(tags.items);

  function useTags(row) {
    stackOf(row).addOptions(tags.items.map((name) => ({ value: name, text: name })));
    stackOf(row).setValue([...tags.items]);
  }

  // A stack that someone has changed by hand is left alone.
  tags.on("change", () => {
    for (const row of document.querySelectorAll("li[data-stacked]")) {
      if (spelled(stackOf(row).items) === before) useTags(row);
    }
    before = spelled(tags.items);
  });

  document.addEventListener("row-added", ({ target: row, detail: competence }) => {
    row.querySelector("[name$=-level]").replaceChildren(...competence.levels.map((level) => new Option(level)));
    if (competence.stacked) {
      row.dataset.stacked = "";
      row.querySelector("details").open = true;
      useTags(row);
    }
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-use-tags]")) useTags(event.target.closest("li"));
  });
});
