// A photo shown large, with its controls and its panel.

const TOAST_TIME = 2500;

class Lightbox {
  #dialog = /** @type {HTMLDialogElement} */ (byId("lightbox"));
  #frame = byId("lightbox-frame");
  #panel = byId("photo-panel");
  /** @type {Slides | undefined} */
  #slides;
  #slideshow = new Slideshow(
    () => this.#drive((swipe, { position, length }) => swipe.goTo((position + 1) % length)),
    () => this.#arrange(),
  );
  /** On a phone or an upright tablet the details would crowd the photo, so they start folded. */
  #detailed = !matchMedia("(max-width: 900px) and (orientation: portrait), (max-height: 480px)")
    .matches;
  #toastTimer = 0;

  /** @type {Record<string, (() => void) | undefined>} By key. */
  #actions = {
    Escape: () => this.#drive((swipe) => swipe.close()),
    ArrowLeft: () => this.#drive((swipe) => swipe.prev()),
    ArrowRight: () => this.#drive((swipe) => swipe.next()),
    z: () => this.#drive((swipe) => swipe.toggleZoom()),
    s: () => this.#slideshow.set(!this.#slideshow.playing),
    f: () => this.#toggleFullScreen(),
    i: () => {
      this.#detailed = !this.#detailed;
      this.#arrange();
    },
  };

  constructor() {
    const keys = {
      close: "Escape",
      previous: "ArrowLeft",
      next: "ArrowRight",
      slideshow: "s",
      fullscreen: "f",
      details: "i",
    };
    for (const [name, key] of Object.entries(keys))
      byId(`photo-${name}`).onclick = () => this.press(key);
    byId("photo-copy").onclick = () => this.#copyLink();
    // A folded panel cuts a long caption short, and a tap on it is the way to read on.
    this.#panel.onclick = ({ target }) => {
      const onSummary = /** @type {Element} */ (target).closest(".panel-summary");
      if (onSummary && !this.#detailed) this.press("i");
    };
    byId("photo-fullscreen").hidden = !document.fullscreenEnabled;
    // A phone's back gesture closes a dialog by itself.
    this.#dialog.onclose = () => this.#dialog.open || this.press("Escape");
  }

  /** The photo in sight, while the lightbox is open. */
  seen() {
    const slides = this.#slides;
    return slides?.current && { id: slides.current.id, position: slides.position };
  }

  /**
   * @param {Gallery} gallery
   * @param {number} position
   * @param {() => boolean} overtaken
   * @param {SlideHandlers} handlers
   */
  async open(gallery, position, overtaken, { onChange, onDismiss }) {
    const slides = new Slides(gallery, position, () => this.#padding());
    await slides.prepare();
    if (overtaken()) return;
    const previous = this.#slides;
    this.#slides = slides;
    if (!previous) this.#panel.replaceChildren();
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#arrange();
    const handlers = {
      onDismiss,
      /** @type {SlideHandlers["onChange"]} */
      onChange: (tile) => {
        this.#describe(tile, slides).catch(showProblem);
        onChange(tile);
      },
    };
    slides.open(handlers, !previous);
    previous?.close(false);
  }

  /** @param {boolean} animated */
  async close(animated) {
    const slides = this.#slides;
    if (!slides) return;
    this.#slides = undefined;
    this.#slideshow.set(false);
    if (document.fullscreenElement) document.exitFullscreen();
    if (!animated) this.#dialog.close();
    await slides.close(animated);
    if (!this.#slides) this.#dialog.close();
  }

  /** @param {string} key */
  press(key) {
    this.#actions[key]?.();
    return key in this.#actions;
  }

  /** @param {(swipe: Slides["swipe"], slides: Slides) => void} order */
  #drive(order) {
    const slides = this.#slides;
    slides?.opened.then(() => slides.swipe.isDestroying || order(slides.swipe, slides));
  }

  #arrange() {
    this.#frame.classList.toggle("detailed", this.#detailed);
    this.#frame.classList.toggle("playing", this.#slideshow.playing);
    byId("photo-details").setAttribute("aria-pressed", `${this.#detailed}`);
    if (this.#slides?.swipe.isOpen) this.#drive((swipe) => swipe.updateSize(true));
  }

  /** The stylesheet says how much room the controls and the panel take. */
  #padding() {
    const style = getComputedStyle(this.#frame);
    const sides = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft];
    const [top, right, bottom, left] = sides.map(parseFloat);
    return { top, right, bottom, left };
  }

  /**
   * @param {Tile} tile
   * @param {Slides} slides
   */
  async #describe(tile, slides) {
    const { position, length } = slides;
    byId("photo-position").textContent =
      `${NUMBERS.format(position + 1)} of ${NUMBERS.format(length)}`;
    byId("photo-previous").hidden = position === 0;
    byId("photo-next").hidden = position === length - 1;
    byId("photo-slideshow").hidden = length === 1;
    const save = /** @type {HTMLAnchorElement} */ (byId("photo-save"));
    save.href = tile.preview;
    save.download = "";
    this.#slideshow.wait();

    const photo = await loadPhoto(tile.id);
    const neighbours = await loadNeighbours(photo);
    if (this.seen()?.id !== tile.id) return;
    const suffix = /\.[^.]*$/;
    if (photo.files.length)
      save.download = photo.files[0].name.replace(suffix, "") + suffix.exec(tile.preview);
    this.#panel.replaceChildren(...panelContent(photo, neighbours));
    this.#panel.scrollTo(0, 0);
    // What had the focus may just have been replaced or hidden.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (focused.hidden || focused === document.body) this.#frame.focus();
  }

  #toggleFullScreen() {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : this.#frame.requestFullscreen?.();
    change?.catch(() => this.#toast("The browser refused full screen"));
  }

  async #copyLink() {
    try {
      await navigator.clipboard.writeText(
        new URL(hashOf("photo", this.seen()?.id), location.href).href,
      );
      this.#toast("Link copied");
    } catch {
      this.#toast("The browser refused. Copy the link from its address bar.");
    }
  }

  /** @param {string} text */
  #toast(text) {
    const toast = byId("photo-toast");
    toast.textContent = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_TIME);
  }
}
