// Lets a librarian tick every row of a table at once.
for (const all of document.querySelectorAll("[data-tick-all]")) {
  all.closest("label").hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("td > [type=checkbox]")) box.checked = all.checked;
  });
}
