// Suggestions under the search box, as an ARIA combobox.
for (const [n, form] of document.querySelectorAll("form[data-suggest]").entries()) {
  const pause = 120; // Milliseconds without a keystroke before asking.
  const input = form.elements.q;
  const list = Object.assign(document.createElement("ul"), { id: `suggestions-${n}`, className: "search-suggestions", role: "listbox" });
  list.ariaLabel = "Suggestions";
  form.append(list);
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);

  let entries = [];
  let chosen = -1;
  let asking = new AbortController();

  const choose = (i) => {
    chosen = i;
    [...list.children].forEach((option, j) => (option.ariaSelected = j === i));
    if (i < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[i].id);
  };

  const show = (found) => {
    entries = found;
    list.replaceChildren(...entries.map(({ label, kind, url }, i) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${i}`, role: "option" });
      option.append(label, Object.assign(document.createElement("small"), { textContent: kind }));
      option.addEventListener("click", () => location.assign(url));
      return option;
    }));
    list.hidden = entries.length === 0;
    input.ariaExpanded = !list.hidden;
    choose(-1);
  };

  const close = () => {
    asking.abort();
    show([]);
  };

  input.addEventListener("input", () => {
    asking.abort();
    choose(-1);
    const { signal } = (asking = new AbortController());
    setTimeout(async () => {
      try {
        const response = await fetch(`${form.dataset.suggest}?${new URLSearchParams({ q: input.value })}`, { signal });
        show(await response.json());
      } catch {
        if (!signal.aborted) show([]);
      }
    }, pause);
  });

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (list.hidden || event.isComposing) return;
    // The box itself is the stop between the last entry and the first.
    if (step) choose(((chosen + step + entries.length + 2) % (entries.length + 1)) - 1);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  form.addEventListener("submit", (event) => {
    if (chosen < 0) return;
    event.preventDefault();
    location.assign(entries[chosen].url);
  });

  list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  input.addEventListener("blur", close);
  close();
}
