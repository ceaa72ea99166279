// Pasted text survives a reload and a lapsed session, and is never sent to be refused for its size.
const field = document.getElementById("id_text");
const KEY = "pasted list";

function check() {
  // Forms send each line break as two bytes.
  const bytes = new Blob([field.value.replaceAll("\n", "\r\n")]).size;
  const tooLong = bytes > Number(field.dataset.maxBytes);
  field.setCustomValidity(tooLong ? field.dataset.tooLong : "");
  return !tooLong;
}

field.value ||= sessionStorage.getItem(KEY) ?? "";
field.addEventListener("input", () => check() && sessionStorage.setItem(KEY, field.value));
