// A rail beside the albums, to jump to a year and month.

/** The least share of the rail between two labels, and between two dots. */
const LABEL_SPACING = 0.035;
const DOT_SPACING = 0.012;

class Scrubber {
  #bubble = html("span", { class: "scrubber-bubble" });
  #marker = html("span", { class: "scrubber-marker" });
  #periods;
  #scroller;
  /** Where each period starts, as a share of the rail. */
  #shares;
  #current = 0;
  /** Where the last jump left the page. Months share rows, so the page cannot say which was meant. */
  #landed = NaN;

  /**
   * @param {Period[]} periods
   * @param {Scroller} scroller
   */
  constructor(periods, scroller) {
    this.#periods = periods;
    this.#scroller = scroller;
    // Half by albums and half by months, so that a quiet year can still be hit.
    const total = allAlbums().length;
    this.#shares = periods.map(({ start }, index) => (start / total + index / periods.length) / 2);
    const attributes = {
      class: "scrubber",
      role: "slider",
      tabindex: "0",
      "aria-label": "Jump to a month",
      "aria-orientation": "vertical",
      "aria-valuemin": "0",
      "aria-valuemax": `${periods.length - 1}`,
    };
    const element = html("div", attributes, ...this.#ticks(), this.#marker, this.#bubble);
    this.element = element;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      this.#jump(this.#periodAt(event));
    };
    element.onpointermove = (event) => {
      const index = this.#periodAt(event);
      if (element.hasPointerCapture(event.pointerId) && index !== this.#current) this.#jump(index);
      else this.#name(index);
    };
    element.onkeydown = (event) => {
      const [right, down] = ARROWS[event.key] ?? [0, 0];
      const step = { Home: -Infinity, End: Infinity }[event.key] ?? right + down;
      if (!step) return;
      event.preventDefault();
      this.#jump(clamp(this.#current + step, 0, periods.length - 1));
    };
    this.#mark(0);
  }

  /** Move the marker to where the page is. */
  follow() {
    const place = this.#scroller.place();
    if (Math.abs(place - this.#landed) < 0.1) return;
    this.#mark(this.#periods.findLastIndex(({ start }) => start <= place));
  }

  /** Years where there are several, else months; a dot for each other month that has room. */
  #ticks() {
    const oneYear = new Set(this.#periods.map(({ year }) => year)).size === 1;
    let [lastText, lastLabel, lastTick] = ["", -1, -1];
    return this.#periods.map(({ year, month }, index) => {
      const text = oneYear && month ? monthName(month, "short") : `${year ?? "–"}`;
      const share = this.#shares[index];
      const isLabel = text !== lastText && share - lastLabel >= LABEL_SPACING;
      lastText = text;
      if (!isLabel && (share - lastTick < DOT_SPACING || share - lastLabel < 2 * DOT_SPACING))
        return false;
      if (isLabel) lastLabel = share;
      lastTick = share;
      const tick = html(
        "span",
        { class: `scrubber-${isLabel ? "label" : "dot"}` },
        isLabel && text,
      );
      tick.style.top = `${share * 100}%`;
      return tick;
    });
  }

  /** @param {PointerEvent} event */
  #periodAt({ clientY }) {
    const { y, height } = this.element.getBoundingClientRect();
    // A label is centred on its month's start, and all of it should lead there.
    const pointed = Math.max(0, clientY + 8 - y) / height;
    return this.#shares.findLastIndex((share) => share <= pointed);
  }

  /** @param {number} index */
  async #jump(index) {
    this.#mark(index);
    try {
      const { top } = await this.#scroller.locate(this.#periods[index].start);
      if (index !== this.#current || !this.element.isConnected) return;
      scrollBy(0, top - mastheadHeight());
      this.#landed = this.#scroller.place();
    } catch (error) {
      showProblem(error);
    }
  }

  /** @param {number} index */
  #mark(index) {
    this.#current = index;
    this.#name(index);
    this.#marker.style.top = this.#bubble.style.top;
    this.element.setAttribute("aria-valuenow", `${index}`);
    this.element.setAttribute("aria-valuetext", this.#bubble.textContent);
  }

  /** @param {number} index */
  #name(index) {
    const { year, month } = this.#periods[index];
    this.#bubble.textContent = `${month ? `${monthName(month)} ` : ""}${year ?? "Undated"}`;
    this.#bubble.style.top = `${this.#shares[index] * 100}%`;
  }
}
