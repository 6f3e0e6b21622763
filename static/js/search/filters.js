// Date range, rating and colour. Only those that the site has data for are offered.

/** @typedef {(change: SearchQuery) => void} Refine */

/** @param {SearchQuery} query */
function filterBar(query) {
  const { has, colours } = siteFacts();
  /** @type {Refine} */
  const refine = (change) => goTo(resultsHash({ ...query, ...change }), { replace: true });
  const { words, ...filters } = query;
  const clear = html("a", { class: "text-link", href: resultsHash({ words }) }, "Clear filters");
  return html(
    "div",
    { class: "filters" },
    has.dates && dateFilter("from", "From", query, refine),
    has.dates && dateFilter("to", "To", query, refine),
    has.ratings && ratingFilter(query, refine),
    colours.length > 1 && colourFilter(query, refine),
    asksAnything(filters) && clear,
  );
}

/**
 * For the map, which applies the filters without showing their controls.
 * @param {SearchQuery} query
 */
function filtersInWords({ from, to, rating, colour }) {
  return dotted(
    colour ?? "",
    rating ? `${rating}+ stars` : "",
    from ? `from ${dateSpan(from, from, "short")}` : "",
    to ? `to ${dateSpan(to, to, "short")}` : "",
  );
}

/**
 * @param {string} label
 * @param {...Child} controls
 */
function filterGroup(label, ...controls) {
  const attributes = { class: "filter", role: "group", "aria-label": label };
  return html("div", attributes, html("span", { class: "filter-name" }, label), ...controls);
}

/**
 * @param {"from" | "to"} end
 * @param {string} label
 * @param {SearchQuery} query
 * @param {Refine} refine
 */
function dateFilter(end, label, query, refine) {
  const [year = "", month = ""] = query[end]?.split("-") ?? [];
  const [first, last] = [siteFacts().firstDate, siteFacts().lastDate].map((date) => parseInt(date));
  const years = Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`);
  // An address may name a year in which the site has no photos.
  if (year && !years.includes(year)) years.splice(Number(year) < first ? 0 : years.length, 0, year);
  const months = Array.from({ length: 12 }, (_, index) => [
    `${index + 1}`.padStart(2, "0"),
    monthName(index + 1),
  ]);

  /**
   * @param {string} unit
   * @param {string} value
   * @param {string[][]} choices As value and text.
   * @param {(value: string) => string} dateWith
   */
  function menu(unit, value, choices, dateWith) {
    const options = [["", `Any ${unit}`], ...choices].map(([key, text]) => new Option(text, key));
    const select = html(
      "select",
      { id: `${end}-${unit}`, "aria-label": `${label} ${unit}` },
      ...options,
    );
    select.value = value;
    select.onchange = () => refine({ [end]: dateWith(select.value) });
    return html("span", { class: "menu" }, select, icon("down"));
  }

  const dateOf = (/** @type {string} */ y, /** @type {string} */ m) => (y && m ? `${y}-${m}` : y);
  return filterGroup(
    label,
    menu(
      "year",
      year,
      years.map((each) => [each, each]),
      (chosen) => dateOf(chosen, month),
    ),
    year && menu("month", month, months, (chosen) => dateOf(year, chosen)),
  );
}

/**
 * @param {SearchQuery} query
 * @param {Refine} refine
 */
function ratingFilter({ rating = 0 }, refine) {
  const buttons = [1, 2, 3, 4, 5].map((stars) => {
    const button = iconButton("star", `At least ${counted(stars, "star")}`, () =>
      refine({ rating: stars === rating ? undefined : stars }),
    );
    button.id = `rating-${stars}`;
    button.setAttribute("aria-pressed", `${stars === rating}`);
    button.classList.toggle("starred", stars <= rating);
    return button;
  });
  return filterGroup("Rating", ...buttons);
}

/**
 * @param {SearchQuery} query
 * @param {Refine} refine
 */
function colourFilter(query, refine) {
  const swatches = siteFacts().colours.map((colour) => {
    const isChosen = colour === query.colour;
    const swatch = html("button", {
      id: `colour-${colour}`,
      class: "swatch",
      type: "button",
      title: colour,
      "aria-label": colour,
      "aria-pressed": `${isChosen}`,
    });
    swatch.style.setProperty("--swatch", `var(--${colour})`);
    swatch.onclick = () => refine({ colour: isChosen ? undefined : colour });
    return swatch;
  });
  return filterGroup("Colour", ...swatches);
}
