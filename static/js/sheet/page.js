// A view that scrolls: a heading, and lists below it.

/**
 * @param {object} page
 * @param {string} page.title
 * @param {View["section"]} page.section
 * @param {(Child | Scroller)[]} page.parts
 * @param {Gallery} [page.gallery]
 * @param {() => void} [page.onScroll]
 * @returns {View}
 */
function scrollingView({ title, section, parts, gallery, onScroll }) {
  const scrollers = parts.filter((part) => part instanceof Scroller);
  const children = parts.map((part) => (part instanceof Scroller ? part.element : part));
  const element = html("div", { class: "page" }, ...children);
  const listening = new AbortController();
  let width = 0;

  /** @param {number[]} within A place in each list. */
  const depthOf = (within) =>
    scrollers.reduce((sum, scroller, index) => sum + scroller.offsetOf(within[index] ?? 0), 0);

  function place() {
    const within = scrollers.map((scroller) => scroller.place());
    return [scrollY - depthOf(within), ...within];
  }

  function draw() {
    for (const scroller of scrollers) scroller.draw();
    onScroll?.();
  }

  /** @param {number[]} place */
  async function layOut([outside, ...within]) {
    width = element.clientWidth;
    for (const scroller of scrollers) scroller.measure();
    await Promise.all(scrollers.map((scroller, index) => scroller.prepare(within[index] ?? 0)));
    if (listening.signal.aborted) return;
    scrollTo(0, outside + depthOf(within));
    draw();
  }

  return {
    title,
    section,
    element,
    gallery,
    place,
    async enter(saved = [0]) {
      await layOut(saved);
      const { signal } = listening;
      const fit = () =>
        element.clientWidth === width ? draw() : layOut(place()).catch(showProblem);
      addEventListener("scroll", draw, { signal, passive: true });
      addEventListener("resize", fit, { signal });
    },
    leave: () => listening.abort(),
    press: (key) => stepThrough(element, key),
  };
}

/**
 * Move the focus between photos or covers. Until one has it, up and down scroll as usual.
 * @param {HTMLElement} page
 * @param {string} key
 */
function stepThrough(page, key) {
  const arrow = ARROWS[key];
  if (!arrow) return false;
  const links = /** @type {HTMLElement[]} */ ([...page.querySelectorAll(".tile, .cover")]);
  const boxes = links.map((link) => link.getBoundingClientRect());
  const at = links.findIndex((link) => link === document.activeElement);
  if (at < 0 && !arrow[0]) return false;
  const along = at < 0 ? boxes.findIndex(({ y }) => y >= mastheadHeight()) : at + arrow[0];
  const next = links[arrow[0] ? along : boxToward(boxes, boxes[at], arrow)];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
  return Boolean(next);
}

/**
 * @param {object} heading
 * @param {string} heading.title
 * @param {string} heading.facts
 * @param {[href: string, label: string][]} [heading.above] The pages that lead to this one.
 * @param {string} [heading.description]
 * @param {Child[]} [heading.actions]
 */
function pageHeading({ title, facts, above = [], description, actions = [] }) {
  const links = above.map(([href, label]) =>
    html("a", { href }, ownWords("span", label), icon("right")),
  );
  return html(
    "div",
    { class: "page-heading" },
    links.length > 0 && html("nav", { class: "above", "aria-label": "Breadcrumb" }, ...links),
    ownWords("h1", title),
    html("p", { class: "facts" }, facts),
    description && ownWords("p", description, { class: "description" }),
    html("div", { class: "actions" }, ...actions),
  );
}

function mastheadHeight() {
  return byId("main").offsetTop;
}

/** The tabs lie along the bottom of a phone. */
function tabBarHeight() {
  return isNarrow() ? byId("tab-map").offsetHeight : 0;
}
