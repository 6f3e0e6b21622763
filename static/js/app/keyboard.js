// Keys go to the lightbox or the view first; the rest work everywhere.

function startKeyboard() {
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  byId("help-open").onclick = () => help.showModal();
  byId("help-close").onclick = () => help.close();
  help.onclick = ({ target, clientX: x, clientY: y }) => {
    const outside = !overlap(help.getBoundingClientRect(), { x, y, width: 1, height: 1 });
    if (target === help && outside) help.close();
  };

  /** @type {Record<string, (() => void) | undefined>} */
  const everywhere = {
    "/": () => searchField().focus(),
    m: () => byId("tab-map").click(),
    a: () => byId("tab-albums").click(),
  };

  /** @param {string} key */
  function press(key) {
    if (key === "?") {
      help.showModal();
      return true;
    }
    if (lightbox.seen()) return lightbox.press(key);
    everywhere[key]?.();
    return key in everywhere || onScreen?.view.press?.(key);
  }

  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches("input, select, textarea");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || chord || help.open || event.defaultPrevented) return;
    if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
  });
}
