// A list of any length that loads and draws only the rows in sight. The page itself scrolls.
//
// The list is cut into sections. Each has an estimated height until it is loaded, and the page is
// then shifted so that what is in sight stays still. A place in the list is a fractional position
// of an item, which holds whatever has been loaded and however wide the window is.

/**
 * @typedef {object} Row
 * @property {number} start The position of its first item.
 * @property {number} height With the gap below it.
 * @property {() => HTMLElement} draw
 */

/**
 * @typedef {object} Section
 * @property {number} start
 * @property {number} end
 * @property {number} height
 * @property {() => Promise<Row[]>} load
 */

/** Firefox cannot make an element much over 17 million pixels high. */
const TALLEST_ESTIMATE = 12e6;
/** How far beyond the window rows are drawn, in pixels. */
const OVERSCAN = 500;

class Scroller {
  element = html("div", { class: "scroller" });
  /** @type {Section[]} */
  #sections = [];
  /** The top of each section, and the bottom of the last. */
  #tops = [0];
  /** @type {Map<Section, {rows?: Row[], ready: Promise<void>}>} */
  #loaded = new Map();
  /** @type {Map<Row, HTMLElement>} */
  #drawn = new Map();
  #plan;

  /** @param {(width: number) => Section[]} plan */
  constructor(plan) {
    this.#plan = plan;
  }

  /** Cut the list into sections for the present width. */
  measure() {
    this.#sections = this.#plan(this.element.clientWidth);
    const total = this.#sections.reduce((sum, { height }) => sum + height, 0);
    for (const section of this.#sections) section.height *= Math.min(1, TALLEST_ESTIMATE / total);
    this.#loaded.clear();
    this.#stack();
  }

  /** The place at the top of the window. */
  place() {
    const y = clamp(this.#scrolled(), 0, this.#tops[this.#sections.length]);
    const index = this.#sectionAt(y);
    if (index < 0) return 0;
    const { start, end, height } = this.#sections[index];
    return start + ((y - this.#tops[index]) / height) * (end - start);
  }

  /**
   * How far down the list a place is, in pixels.
   * @param {number} place
   */
  offsetOf(place) {
    const index = this.#sectionOf(place);
    if (index < 0) return 0;
    const { start, end, height } = this.#sections[index];
    return this.#tops[index] + ((place - start) / (end - start)) * height;
  }

  /**
   * Load a windowful from a place on, so that heights there are true.
   * @param {number} place
   */
  async prepare(place) {
    let index = Math.max(0, this.#sectionOf(place));
    while (
      index < this.#sections.length &&
      this.#tops[index] < this.offsetOf(place) + innerHeight
    ) {
      await this.#load(this.#sections[index++]);
    }
  }

  /**
   * Where the row that holds an item is, from the top of the window.
   * @param {number} position
   */
  async locate(position) {
    await this.prepare(position);
    const index = this.#sectionOf(position);
    const rows = this.#loaded.get(this.#sections[index])?.rows ?? [];
    const first = rows.findLast((row) => row.start <= position)?.start ?? 0;
    const heights = (/** @type {Row[]} */ some) => some.reduce((sum, row) => sum + row.height, 0);
    return {
      top: this.#tops[index] + heights(rows.filter((row) => row.start < first)) - this.#scrolled(),
      height: heights(rows.filter((row) => row.start === first)),
    };
  }

  /** Draw the rows in sight, and drop the others. */
  draw() {
    if (!this.element.isConnected) return;
    const from = this.#scrolled() - OVERSCAN;
    const to = from + innerHeight + 2 * OVERSCAN;
    const [first, last] = [Math.max(0, this.#sectionAt(from)), this.#sectionAt(to)];
    /** @type {Map<Row, HTMLElement>} */
    const wanted = new Map();
    for (let index = first; index <= last; index++) {
      const section = this.#sections[index];
      if (!this.#loaded.has(section))
        this.#load(section).then(
          () => this.draw(),
          (error) => this.#fail(error),
        );
      let top = this.#tops[index];
      for (const row of this.#loaded.get(section)?.rows ?? []) {
        if (top < to && top + row.height > from) {
          const element = this.#drawn.get(row) ?? row.draw();
          element.style.top = `${top}px`;
          wanted.set(row, element);
        }
        top += row.height;
      }
    }
    this.#show(wanted);
    const isLoading = [...this.#loaded.values()].some(({ rows }) => !rows);
    this.element.setAttribute("aria-busy", `${isLoading}`);
    const near = this.#sections.slice(Math.max(0, first - 2), last + 3);
    for (const [section, { rows }] of this.#loaded) {
      if (rows && !near.includes(section)) this.#loaded.delete(section);
    }
  }

  /**
   * Rows stay in order, for the Tab key, and are never moved, which would take their focus.
   * @param {Map<Row, HTMLElement>} wanted
   */
  #show(wanted) {
    for (const [row, element] of this.#drawn) if (!wanted.has(row)) element.remove();
    let next = this.element.firstChild;
    for (const element of wanted.values()) {
      if (element === next) next = next.nextSibling;
      else this.element.insertBefore(element, next);
    }
    this.#drawn = wanted;
  }

  /** @param {Section} section */
  #load(section) {
    const known = this.#loaded.get(section);
    if (known) return known.ready;
    const ready = section.load().then((rows) => {
      if (!this.#loaded.has(section) || !this.element.isConnected) return;
      const place = this.place();
      const before = this.offsetOf(place);
      this.#loaded.set(section, { rows, ready });
      section.height = rows.reduce((sum, row) => sum + row.height, 0);
      const target = scrollY - before;
      this.#stack();
      if (Math.abs(this.offsetOf(place) - before) > 0.5) scrollTo(0, target + this.offsetOf(place));
    });
    this.#loaded.set(section, { ready });
    return ready;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.element.isConnected) showProblem(error);
  }

  #stack() {
    let top = 0;
    this.#tops = [0, ...this.#sections.map(({ height }) => (top += height))];
    this.element.style.height = `${top}px`;
  }

  #scrolled() {
    return -this.element.getBoundingClientRect().top;
  }

  /** @param {number} y */
  #sectionAt(y) {
    return this.#sections.findLastIndex((_, index) => this.#tops[index] <= y);
  }

  /** @param {number} place */
  #sectionOf(place) {
    return this.#sections.findLastIndex(({ start }) => start <= place);
  }
}

/**
 * Cut positions into runs of at most `size`.
 * @param {number} start
 * @param {number} end
 * @param {number} size
 */
function runsOf(start, end, size) {
  return Array.from({ length: Math.ceil((end - start) / size) }, (_, run) => ({
    start: start + run * size,
    end: Math.min(end, start + (run + 1) * size),
  }));
}
