// The bar above the map: where you are, and what can be done here.

/**
 * @param {SceneContent} content
 * @param {() => Camera} camera
 */
function mapBar({ graph, trail, query, matches }, camera) {
  const steps = branchingSteps(trail);
  const parent = steps.at(-1);
  const hint = trail.at(-1)?.node.stack ? stackHint(graph) : !parent && mapHint(graph);
  const sheet = pillLink(hashOf("group", graph.id), "sheet", "Contact sheet");
  sheet.classList.add("sheet-link");
  return html(
    "div",
    { class: "map-bar" },
    breadcrumb(graph, steps, query),
    matches ? matchSummary(graph, query, matches) : hint,
    parent && parentOverview(parent, query),
    html(
      "div",
      { class: "zoom" },
      iconButton("minus", "Zoom out", () => camera().zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => camera().zoomBy(ZOOM_STEP)),
      iconButton("frame", "Fit the window", () => camera().showWhole()),
    ),
    sheet,
  );
}

/**
 * The steps that offered a choice. A graph with one entry is never shown.
 * @param {TrailStep[]} trail
 */
function branchingSteps(trail) {
  return trail.filter(({ graph }) => graph.nodes.length > 1);
}

/** @param {MapGraph} graph */
function mapHint({ nodes }) {
  const verb = matchMedia("(hover: none)").matches
    ? "Tap a group, or hold it to peek."
    : "Open a group to look closer.";
  return html(
    "p",
    { class: "hint" },
    "A map of likeness, not of places: similar photos lie together.",
    nodes.some(({ child }) => child) && html("span", {}, ` ${verb}`),
  );
}

/** @param {MapGraph} graph */
function stackHint({ nodes }) {
  return html(
    "p",
    { class: "hint" },
    "A stack: these photos are nearly the same.",
    nodes.length > DRAWN_WHOLE && html("span", {}, " Drag to see more."),
  );
}

/**
 * @param {MapGraph} graph
 * @param {TrailStep[]} steps
 * @param {SearchQuery} query
 */
function breadcrumb(graph, steps, query) {
  const levels = [...steps.map((step) => step.graph), graph];
  const crumbs = levels.map(({ id, count }, depth) => {
    const node = steps[depth - 1]?.node;
    const isHere = depth === steps.length;
    const attributes = {
      href: hashOf("map", id, query),
      "aria-current": isHere ? "page" : "false",
    };
    const text = node ? counted(count, "photo") : "All photos";
    const picture = node ? thumbnailOf(node.representatives[0]) : icon("map");
    const link = html("a", attributes, picture, html("span", {}, text));
    const total = !node && isHere && html("small", {}, NUMBERS.format(count));
    return html("li", {}, node && icon("right"), link, total);
  });
  return html("nav", { class: "trail", "aria-label": "Breadcrumb" }, html("ol", {}, ...crumbs));
}

/**
 * The graph above in miniature, with this group marked. It leads up.
 * @param {TrailStep} step
 * @param {SearchQuery} query
 */
function parentOverview({ graph, node }, query) {
  const upright = innerHeight > innerWidth;
  const shapes = shapesOf(graph.nodes, upright);
  const bounds = boundsOf(shapes);
  const pictures = graph.nodes.map((each, position) => {
    const { x, y, width, height } = shapes[position];
    const picture = thumbnailOf(each.representatives[0]);
    picture.classList.toggle("here", each.id === node.id);
    const share = (/** @type {number} */ part, /** @type {number} */ all) =>
      `${(100 * part) / all}%`;
    Object.assign(picture.style, {
      left: share(x - bounds.x, bounds.width),
      top: share(y - bounds.y, bounds.height),
      width: share(width, bounds.width),
      height: share(height, bounds.height),
    });
    return picture;
  });
  const miniature = html("span", {}, ...pictures);
  miniature.style.setProperty("--aspect", `${bounds.width / bounds.height}`);
  const label = "Go up one level";
  const href = hashOf("map", graph.id, query);
  return html("a", { class: "overview", href, "aria-label": label, title: label }, miniature);
}

/**
 * @param {MapGraph} graph
 * @param {SearchQuery} query
 * @param {number[]} matches
 */
function matchSummary(graph, query, matches) {
  const text = `${counted(
    matches.reduce((sum, each) => sum + each, 0),
    "match",
    "matches",
  )} here`;
  announce(text);
  const clear = {
    class: "icon-button",
    href: hashOf("map", graph.id),
    "aria-label": "Clear the search",
  };
  return html(
    "p",
    { class: "matches" },
    html("strong", {}, text),
    html("span", {}, filtersInWords(query)),
    html("a", { class: "text-link", href: resultsHash(query) }, "All results"),
    html("a", clear, icon("close")),
  );
}
