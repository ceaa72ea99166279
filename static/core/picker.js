// Turns each <select data-lookup> into a box that searches on the server.

function startPickers(root) {
  for (const select of root.querySelectorAll("select[data-lookup]:not(.tomselected)")) {
    const words = select.dataset;
    const picker = new TomSelect(select, {
      plugins: select.multiple
        ? { remove_button: { title: words.remove } }
        : { clear_button: { title: words.remove } },
      create: Boolean(words.create),
      createOnBlur: Boolean(words.create),
      addPrecedence: true,
      persist: false,
      hidePlaceholder: true,
      closeAfterSelect: true,
      refreshThrottle: 0,
      loadThrottle: 200,
      maxOptions: 200,
      searchField: [],
      shouldLoad: () => true,
      onFocus() { this.load(""); },
      // What was suggested for the last words must not be picked by a quick Enter.
      onType() { this.clearOptions(); this.refreshOptions(); },
      onItemAdd() { this.setTextboxValue(""); },
      async load(query, done) {
        try {
          const response = await fetch(`${words.lookup}?${new URLSearchParams({ q: query })}`);
          const { options } = await response.json();
          if (query !== this.inputValue()) return done();
          this.clearOptions();
          done(options);
          // At the foot of the screen the choices would open out of sight.
          if (this.isOpen) this.dropdown.scrollIntoView({ block: "nearest" });
        } catch {
          document.getElementById("request-failed").hidden = false;
          done();
        }
      },
      render: {
        option: (data, escape) => `<div>${escape(data.text)} <span class="muted small">${escape(data.note ?? "")}</span></div>`,
        option_create: (data, escape) => `<div class="create">${escape(words.create)} <strong>${escape(data.input)}</strong></div>`,
        no_results: (data, escape) => `<div class="no-results">${escape(words.none)}</div>`,
      },
    });
    // Screen readers meet the box in place of the select.
    select.hidden = true;
    for (const name of ["aria-describedby", "aria-invalid"]) {
      if (select.hasAttribute(name)) picker.control_input.setAttribute(name, select.getAttribute(name));
    }
  }
}

document.addEventListener("DOMContentLoaded", () => startPickers(document));
document.addEventListener("htmx:afterSettle", () => startPickers(document));
