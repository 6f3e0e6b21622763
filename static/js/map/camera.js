// Pan and zoom over a frame. At a scale of 1 the graph is as it opens.

/** Zooming out stops where thumbnails get this small, which also bounds how many are drawn. */
const SMALLEST_NODE = 34;
const CAMERA_GLIDE = 260;

class Camera {
  #zoom;
  #surface;
  #frame;

  /**
   * @param {HTMLElement} surface
   * @param {Frame} frame
   * @param {object} handlers
   * @param {() => void} handlers.onMove
   * @param {() => void} handlers.onRest
   * @param {(inward: boolean, point: [number, number]) => void} handlers.onZoom The user's own.
   */
  constructor(surface, frame, { onMove, onRest, onZoom }) {
    const [width, height] = [surface.clientWidth, surface.clientHeight];
    this.width = width;
    this.height = height;
    this.transform = d3.zoomIdentity;
    this.#frame = frame;
    this.#surface = d3.select(surface);
    const readable = Math.min(0.7, SMALLEST_NODE / frame.side);
    this.whole = clamp(Math.min(width / frame.width, height / frame.height), readable * 1.15, 1);
    this.least = Math.max(this.whole * 0.5, readable);
    const most = Math.max(3, Math.max(width, height) / frame.side);
    // Some of the graph always stays in sight.
    const [slackX, slackY] = [width * 0.6, height * 0.6];

    this.#zoom = /** @type {import("d3-zoom").ZoomBehavior<HTMLElement, unknown>} */ (d3.zoom())
      .extent([
        [0, 0],
        [width, height],
      ])
      .scaleExtent([this.least, most])
      .translateExtent([
        [-slackX, -slackY],
        [frame.width + slackX, frame.height + slackY],
      ])
      .clickDistance(5)
      .touchable(true)
      .on("zoom", ({ transform, sourceEvent }) => {
        const change = transform.k - this.transform.k;
        this.transform = transform;
        onMove();
        if (!sourceEvent || !change) return;
        const points = d3.pointers(sourceEvent, surface);
        const dots = points.map(([x, y]) => boxAround(x, y, 0, 0));
        onZoom(change > 0, transform.invert(centreOf(boundsOf(dots))));
      })
      .on("end", onRest);
    this.#surface.call(this.#zoom).on("dblclick.zoom", null);
  }

  /** The part of the frame that is in sight. */
  sight() {
    const [x, y] = this.transform.invert([0, 0]);
    return { x, y, width: this.width / this.transform.k, height: this.height / this.transform.k };
  }

  /** The scale, and the centre as shares of the frame. */
  place() {
    const [x, y] = centreOf(this.sight());
    return [this.transform.k, x / this.#frame.width, y / this.#frame.height];
  }

  /**
   * @param {number[]} place
   * @param {boolean} [glide]
   */
  moveTo([scale, x, y], glide = false) {
    const transform = d3.zoomIdentity
      .translate(this.width / 2, this.height / 2)
      .scale(scale)
      .translate(-x * this.#frame.width, -y * this.#frame.height);
    this.#zoom.transform(this.#mover(glide), transform);
  }

  /**
   * Move, if need be, until all of a box is in sight.
   * @param {Box} box
   * @param {boolean} [glide]
   */
  include(box, glide) {
    if (overlap(box, this.sight()) > 0.99 * box.width * box.height) return;
    const [x, y] = centreOf(box);
    const { width, height } = this.sight();
    /** @type {(at: number, seen: number, all: number) => number} */
    const share = (at, seen, all) =>
      seen >= all ? 0.5 : clamp(at, seen / 2, all - seen / 2) / all;
    const place = [share(x, width, this.#frame.width), share(y, height, this.#frame.height)];
    this.moveTo([this.transform.k, ...place], glide);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom.scaleBy(this.#mover(true), factor);
  }

  showWhole() {
    this.moveTo([this.whole, 0.5, 0.5], true);
  }

  stop() {
    this.#zoom.on("zoom end", null);
    this.#surface.interrupt().on(".zoom", null);
  }

  /** @param {boolean} glide */
  #mover(glide) {
    const duration = glide ? motion(CAMERA_GLIDE) : 0;
    return duration ? this.#surface.transition().duration(duration) : this.#surface;
  }
}
