// Conveniences only: every page works without this script.

// The arrow keys turn the reader's pages, unless they are needed for something else.
document.addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (rel && !modified && !event.target.closest("input, select, textarea")) {
    document.querySelector(`.turner a[rel=${rel}]`)?.click();
  }
});

// A button with data-copy copies the text of the element that it names.
for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).innerText);
    button.textContent = "Copied";
  });
}
