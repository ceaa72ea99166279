// Short cuts for rating and confirming many levels.

const picksIn = (box) => [...box.closest("[data-ticks]").querySelectorAll("[name=pick]")];

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const pick of picksIn(target)) pick.checked = target.checked;
  } else if (target.matches(".claim select")) {
    target.closest(".claim").querySelector("[name=pick]").checked = true;
  }
  for (const box of document.querySelectorAll("[data-tick-all]")) {
    const picks = picksIn(box);
    box.checked = picks.every((pick) => pick.checked);
    box.indeterminate = !box.checked && picks.some((pick) => pick.checked);
  }
});

document.querySelector("[data-agree]")?.addEventListener("click", () => {
  for (const scale of document.querySelectorAll("[data-theirs]:not(:has(:checked))")) {
    scale.querySelector(`[value="${scale.dataset.theirs}"]`)?.click();
  }
});
