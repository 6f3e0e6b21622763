// Steps through the photos unattended, and starts again after the last.

const SLIDESHOW_PAUSE = 4000;

class Slideshow {
  playing = false;
  #timer = 0;
  #advance;
  #onToggle;

  /**
   * @param {() => void} advance
   * @param {() => void} onToggle
   */
  constructor(advance, onToggle) {
    this.#advance = advance;
    this.#onToggle = onToggle;
  }

  /** @param {boolean} playing */
  set(playing) {
    if (playing === this.playing) return;
    this.playing = playing;
    const button = byId("photo-slideshow");
    button.replaceChildren(icon(playing ? "pause" : "play"));
    button.setAttribute("aria-pressed", `${playing}`);
    this.wait();
    this.#onToggle();
  }

  /** Give the photo in sight its full time. */
  wait() {
    clearTimeout(this.#timer);
    if (this.playing) this.#timer = setTimeout(this.#advance, SLIDESHOW_PAUSE);
  }
}
