// Justified rows of photos.

/** About a windowful: a search may need a data file for each photo. */
const SHEET_SECTION = 30;

/**
 * @param {PhotoList} photos
 * @returns {{scroller: Scroller, gallery: Gallery}}
 */
function contactSheet(photos) {
  const scroller = new Scroller((width) => sheetSections(photos, width));
  scroller.element.classList.add("sheet");

  /** @type {Gallery} */
  const gallery = {
    photos,

    async reveal(position) {
      const { top, height } = await scroller.locate(position);
      if (!scroller.element.isConnected) return undefined;
      const middle = top + height / 2;
      const inSight = middle > mastheadHeight() && middle < innerHeight - tabBarHeight();
      if (!inSight) scrollBy(0, middle - innerHeight / 2);
      scroller.draw();
      const link = scroller.element.querySelector(`[data-position="${position}"]`);
      return link instanceof HTMLElement ? link : undefined;
    },
  };
  return { scroller, gallery };
}

/**
 * @param {PagedList<Tile>} photos
 * @param {number} width
 * @returns {Section[]}
 */
function sheetSections(photos, width) {
  const gap = isNarrow() ? 2 : 6;
  const usual = clamp(85 + width / 11, 110, 250);
  // A handful of photos can afford to be larger.
  const target = usual * clamp((16 / photos.length) ** 0.4, 1, 2.2);
  return runsOf(0, photos.length, SHEET_SECTION).map(({ start, end }) => ({
    start,
    end,
    height: Math.ceil(((end - start) * target * 1.3) / width) * (target + gap),
    async load() {
      const tiles = await photos.slice(start, end);
      const ragged = end === photos.length;
      return justify(tiles.map(aspectOf), { width, gap, target, ragged }).map((row) => ({
        start: start + row.start,
        height: Math.round(row.height) + gap,
        draw: () => sheetRow(tiles.slice(row.start, row.end), start + row.start, row.height, gap),
      }));
    },
  }));
}

/**
 * @param {Tile[]} tiles
 * @param {number} start
 * @param {number} height
 * @param {number} gap
 */
function sheetRow(tiles, start, height, gap) {
  const links = tiles.map((tile, index) => {
    const width = aspectOf(tile) * height;
    const link = photoLink(tile, Math.max(width, height));
    link.dataset.position = `${start + index}`;
    link.style.width = `${width}px`;
    return link;
  });
  const row = html("div", { class: "sheet-row" }, ...links);
  row.style.height = `${Math.round(height)}px`;
  row.style.gap = `${gap}px`;
  return row;
}
