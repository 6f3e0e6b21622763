// Grids of covers, for albums and folders.

/** The two lines of text under a cover, and the gap below them. */
const COVER_TEXT = 72;
const COVER_ROWS_A_SECTION = 4;

/** @typedef {{columns: number, gap: number, picture: number, height: number}} CoverGrid */

/**
 * @param {number} width
 * @param {number} count
 * @returns {CoverGrid}
 */
function coverGrid(width, count) {
  const gap = isNarrow() ? 12 : 24;
  // On a phone on its side, two covers would each be as tall as the window.
  const fewest = width > 520 ? 3 : 2;
  // A few covers can afford to be larger.
  const columns = Math.max(fewest, Math.floor((width + gap) / ((count <= 8 ? 290 : 220) + gap)));
  const picture = Math.round(((width - gap * (columns - 1)) / columns) * 0.75);
  return { columns, gap, picture, height: picture + COVER_TEXT };
}

/**
 * @template T
 * @param {PagedList<T>} list
 * @param {{start: number, end: number}} range
 * @param {CoverGrid} grid
 * @param {(items: T[], start: number) => Row} rowOf
 * @returns {Section[]}
 */
function coverSections(list, range, grid, rowOf) {
  const size = grid.columns * COVER_ROWS_A_SECTION;
  return runsOf(range.start, range.end, size).map(({ start, end }) => ({
    start,
    end,
    height: Math.ceil((end - start) / grid.columns) * grid.height,
    async load() {
      const items = await list.slice(start, end);
      const rows = runsOf(0, items.length, grid.columns);
      return rows.map((row) => rowOf(items.slice(row.start, row.end), start + row.start));
    },
  }));
}

/**
 * @param {CoverGrid} grid
 * @param {HTMLElement[]} cells
 */
function coverRow({ columns, gap, picture }, cells) {
  const row = html("div", { class: "cover-row" }, ...cells);
  row.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  row.style.columnGap = `${gap}px`;
  row.style.setProperty("--picture", `${picture}px`);
  return row;
}

/**
 * @param {string} href
 * @param {Tile} cover
 * @param {string} title
 * @param {string} facts
 */
function coverLink(href, cover, title, facts) {
  return html(
    "a",
    { class: "cover", href, title },
    html("span", { class: "cover-picture" }, thumbnailOf(cover)),
    ownWords("strong", title),
    html("small", {}, facts),
  );
}

/**
 * @template T
 * @param {PagedList<T>} list
 * @param {(item: T) => HTMLElement} coverOf
 */
function coverScroller(list, coverOf) {
  return new Scroller((width) => {
    const grid = coverGrid(width, list.length);
    return coverSections(list, { start: 0, end: list.length }, grid, (items, start) => ({
      start,
      height: grid.height,
      draw: () => coverRow(grid, items.map(coverOf)),
    }));
  });
}
