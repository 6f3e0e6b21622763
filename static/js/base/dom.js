// Making elements. Strings become text nodes, so users' text is never read as markup.

/** @typedef {Node | string | false | null | undefined} Child What is empty is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children
 */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children
 */
function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * The owner's words, which may run from right to left.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @param {Record<string, string>} [attributes]
 */
function ownWords(tag, text, attributes) {
  return html(tag, { ...attributes, dir: "auto" }, text);
}

/** @param {string} id Of an element that the template has. */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name One of templates/icons.svg. */
function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 */
function iconButton(name, label, action) {
  const attributes = { class: "icon-button", type: "button", "aria-label": label, title: label };
  const button = html("button", attributes, icon(name));
  button.onclick = action;
  return button;
}

/**
 * A link that looks like a button.
 * @param {string} href
 * @param {string} name Of its icon.
 * @param {string} label
 */
function pillLink(href, name, label) {
  return html("a", { class: "pill", href }, icon(name), html("span", {}, label));
}

/**
 * Say something to a screen reader.
 * @param {string} text
 */
function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * How long a movement should last: no time at all for those who ask for less motion.
 * @param {number} milliseconds
 */
function motion(milliseconds) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
}

/** Whether the stylesheet's phone layout is in force. */
function isNarrow() {
  return matchMedia("(max-width: 700px)").matches;
}
