// Once someone has begun to type or tick, fresh figures wait for their click.

{
  let begun = false;
  document.addEventListener("input", () => { begun = true; });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const notice = event.target.closest("[data-updating]");
    if (!begun || !notice || !event.detail.xhr.getResponseHeader("HX-Refresh")) return;
    event.preventDefault();
    notice.replaceChildren(notice.querySelector("template").content);
  });
}
