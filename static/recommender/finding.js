// Gives each number a slider, and redraws the picture of the four styles as they move.

for (const number of document.querySelectorAll(".slider [type=number]")) {
  const slider = Object.assign(document.createElement("input"), { type: "range", value: number.value || 0 });
  slider.setAttribute("aria-labelledby", `${number.id}_label`);
  slider.addEventListener("input", () => (number.value = slider.value));
  number.addEventListener("input", () => (slider.value = number.value || 0));
  number.before(slider);
}

const shape = document.querySelector("form .styles polygon");
shape?.closest("form").addEventListener("input", ({ currentTarget: form }) => {
  const [up, right, down, left] = [...form.querySelectorAll("[type=range]")].map((slider) => slider.value);
  shape.setAttribute("points", `0,-${up} ${right},0 0,${down} -${left},0`);
});

// A refused field may lie below the fold, where the page would look as if it had saved.
document.querySelector("form[method=post] [aria-invalid=true]")?.focus();
