// PhotoSwipe over a list that loads as it is swiped. It does the gestures; the controls are ours.

/** How many photos on each side are known ahead, which is more than PhotoSwipe preloads. */
const SLIDES_AHEAD = 4;
/** A small photo is enlarged, but no more than this. */
const MOST_ENLARGEMENT = 2;
const SLIDE_TIME = 280;

/**
 * @typedef {object} SlideHandlers
 * @property {(tile: Tile) => void} onChange
 * @property {() => void} onDismiss The user has asked to close it.
 */

class Slides {
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  /** @type {HTMLElement | undefined} The photo's thumbnail, in the view behind. */
  #thumbnail;
  /** @type {Tile | undefined} */
  current;
  #gallery;

  /**
   * @param {Gallery} gallery
   * @param {number} position
   * @param {() => {top: number, right: number, bottom: number, left: number}} padding
   */
  constructor(gallery, position, padding) {
    this.#gallery = gallery;
    this.position = position;
    this.length = gallery.photos.length;
    const swipe = new PhotoSwipe({
      appendToEl: byId("slides"),
      index: position,
      paddingFn: padding,
      loop: false,
      bgOpacity: 1,
      showAnimationDuration: motion(SLIDE_TIME),
      hideAnimationDuration: motion(SLIDE_TIME),
      secondaryZoomLevel: ({ fit }) => fit * 2.2,
      maxZoomLevel: ({ fit }) => fit * 5,
      imageClickAction: "zoom",
      errorMsg: "This photo did not load. Reloading the page may bring it.",
      ...{ close: false, zoom: false, counter: false, arrowPrev: false, arrowNext: false },
      ...{ escKey: false, trapFocus: false, returnFocus: false },
    });
    this.swipe = swipe;
    swipe.addFilter("numItems", () => this.length);
    swipe.addFilter("itemData", (_, index) => slideData(this.#tiles.get(index)));
    swipe.addFilter("placeholderSrc", (_, { data }) => data.msrc ?? false);
    swipe.addFilter("thumbEl", (none) => this.#thumbnail ?? /** @type {HTMLElement} */ (none));
    swipe.on("keydown", (event) => event.preventDefault());
    /** PhotoSwipe takes no orders while it is opening. */
    this.opened = new Promise((resolve) => swipe.on("bindEvents", () => resolve(undefined)));
    this.closed = new Promise((resolve) => swipe.on("destroy", () => resolve(undefined)));
  }

  async prepare() {
    [this.#thumbnail] = await Promise.all([
      this.#gallery.reveal(this.position),
      this.#loadAround(),
    ]);
  }

  /**
   * @param {SlideHandlers} handlers
   * @param {boolean} animated
   */
  open({ onChange, onDismiss }, animated) {
    const { swipe } = this;
    const report = () => {
      const tile = this.#tiles.get(this.position);
      if (!tile || tile.id === this.current?.id || swipe.isDestroying) return;
      this.current = tile;
      onChange(tile);
    };
    swipe.on("change", () => {
      const hasMoved = this.position !== swipe.currIndex;
      this.position = swipe.currIndex;
      report();
      if (hasMoved) this.#follow().catch(showProblem);
    });
    swipe.on("close", onDismiss);
    if (!animated) swipe.options.showAnimationDuration = 0;
    swipe.init();
    // The dialog around it is the page's own.
    swipe.element?.removeAttribute("role");
    swipe.scrollWrap?.setAttribute("aria-label", "Photos");
  }

  /** @param {boolean} animated */
  async close(animated) {
    await this.opened;
    if (!animated) this.swipe.options.hideAnimationDuration = 0;
    this.swipe.close();
    await this.closed;
  }

  /** The view behind keeps up, so that closing returns the photo to its thumbnail. */
  async #follow() {
    const { position, swipe } = this;
    this.#thumbnail = undefined;
    const arrived = await this.#loadAround();
    if (swipe.isDestroying) return;
    for (const index of arrived) swipe.refreshSlideContent(index);
    if (position !== this.position) return;
    const thumbnail = await this.#gallery.reveal(position);
    if (position === this.position) this.#thumbnail = thumbnail;
  }

  /** @returns {Promise<number[]>} The positions that were not known before. */
  async #loadAround() {
    const start = Math.max(0, this.position - SLIDES_AHEAD);
    const tiles = await this.#gallery.photos.slice(start, this.position + SLIDES_AHEAD + 1);
    const arrived = tiles
      .map((_, index) => start + index)
      .filter((index) => !this.#tiles.has(index));
    for (const index of arrived) this.#tiles.set(index, tiles[index - start]);
    for (const index of this.#tiles.keys()) {
      if (Math.abs(index - this.position) > 4 * SLIDES_AHEAD) this.#tiles.delete(index);
    }
    return arrived;
  }
}

/**
 * @param {Tile | undefined} tile
 * @returns {import("photoswipe").SlideData}
 */
function slideData(tile) {
  if (!tile) return {};
  return {
    src: tile.preview,
    msrc: tile.thumbnail,
    alt: altText(tile),
    width: tile.width * MOST_ENLARGEMENT,
    height: tile.height * MOST_ENLARGEMENT,
    thumbCropped: true,
  };
}
