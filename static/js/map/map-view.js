// The map of likeness, one graph at a time.

const ZOOM_STEP = 1.5;
/** A group opens once zooming has made it this share of the stage. */
const OPENING_SHARE = 0.6;
/** After zooming through a level, the wheel must rest this long before it counts again. */
const WHEEL_REST = 180;

/** @type {{scene: Scene, stage: DOMRect, peeked: Map<string, Box>, byZoom: boolean} | undefined} */
let departure;

/**
 * @param {string} id
 * @param {SearchQuery} query
 * @returns {Promise<View>}
 */
async function mapView(id, query) {
  let graph = await loadGraph(id);
  while (graph.nodes.length === 1 && graph.nodes[0].child)
    graph = await loadGraph(graph.nodes[0].child);
  const [trail, matches] = await Promise.all([
    loadTrail(graph.id),
    asksAnything(query) ? searchPhotos(query).then((found) => found.countsIn(graph)) : undefined,
  ]);
  return new MapView({ graph, trail, query, matches });
}

/** @implements {View} */
class MapView {
  /** @type {"map"} */
  section = "map";
  #stage = html("div", { class: "stage" });
  #resizing = new ResizeObserver(() => this.#refit());
  #content;
  #parent;
  /** @type {{scene: Scene, peek: Peek}} Set on entering. */
  #shown = /** @type {any} */ (undefined);
  /** The node that leads to the graph just left, or -1. */
  #cameFrom = -1;
  #leftByZoom = false;

  /** @param {SceneContent} content */
  constructor(content) {
    const { graph, trail } = content;
    this.#content = content;
    this.#parent = branchingSteps(trail).at(-1)?.graph;
    this.title = this.#parent ? `Group of ${counted(graph.count, "photo")}` : "";
    this.element = html(
      "div",
      { class: "map" },
      html("h1", { class: "unseen" }, this.title || "Map of likeness"),
      mapBar(content, () => this.#shown.scene.camera),
      this.#stage,
    );
    const faces = graph.nodes.map(({ representatives }) => representatives[0]);
    /** @type {Gallery} */
    this.gallery = {
      photos: {
        length: faces.length,
        slice: async (start, end) => faces.slice(start, end),
        indexOf: async (id) => faces.findIndex((face) => face.id === id),
      },
      reveal: async (position) => this.#reveal(position, false),
    };
  }

  /** @param {number[]} [place] */
  enter(place) {
    const previous = departure;
    departure = undefined;
    this.#draw(place);
    const { scene } = this.#shown;
    this.#resizing.observe(this.#stage);
    this.#holdWheel(previous?.byZoom ?? false);
    if (!previous) return;
    this.#cameFrom = stepToward(scene, previous.scene);
    if (this.#cameFrom >= 0 && !place) this.#reveal(this.#cameFrom, false);
    const drop = previous.stage.y - this.#stage.getBoundingClientRect().y;
    fly(previous.scene, scene, previous.peeked, drop);
  }

  /** Coming back to a scene that was zoomed through would only go through it again. */
  place() {
    return this.#leftByZoom ? undefined : this.#shown.scene.camera.place();
  }

  leave() {
    const { scene, peek } = this.#shown;
    const stage = this.#stage.getBoundingClientRect();
    departure = { scene, stage, peeked: peek.places(), byZoom: this.#leftByZoom };
    // Only a map that follows at once flies from this one.
    queueMicrotask(() => (departure = undefined));
    this.#resizing.disconnect();
    peek.hide();
    scene.retire();
  }

  /** @param {boolean} byKeyboard */
  focus(byKeyboard) {
    if (byKeyboard) this.#focusOn(this.#cameFrom >= 0 ? this.#cameFrom : this.#central());
  }

  /** @param {string} key */
  press(key) {
    const { scene } = this.#shown;
    const { camera, frame } = scene;
    const arrow = ARROWS[key];
    if (arrow) {
      const at = scene.positionOf(document.activeElement);
      const next = at < 0 ? this.#central() : boxToward(frame.boxes, frame.boxes[at], arrow);
      if (next >= 0) this.#focusOn(next);
    } else if (key === "Escape" || key === "Backspace") this.#open(this.#parent?.id);
    else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
    else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") camera.showWhole();
    else if (key === "c") goTo(hashOf("group", this.#content.graph.id));
    else return false;
    return true;
  }

  /** @param {number[]} [place] */
  #draw(place = [1, 0.5, 0.5]) {
    const scene = new Scene(this.#stage, this.#content, {
      onMove: () => peek.follow(),
      onZoom: (inward, point) => this.#zoomThrough(inward, point),
    });
    const peek = new Peek(scene);
    this.#shown = { scene, peek };
    scene.camera.moveTo(place);
    scene.element.addEventListener("focusin", ({ target }) => {
      const position = scene.positionOf(target);
      if (position >= 0 && scene.nodeAt(position).matches(":focus-visible"))
        this.#reveal(position, true);
    });
  }

  #refit() {
    const { scene, peek } = this.#shown;
    const { camera } = scene;
    if (camera.width === this.#stage.clientWidth && camera.height === this.#stage.clientHeight)
      return;
    peek.hide();
    scene.retire();
    this.#stage.replaceChildren();
    // A page that opened in a hidden frame has had no place yet.
    this.#draw(camera.width ? camera.place() : undefined);
  }

  /**
   * The wheel never scrolls or zooms the page from here.
   * @param {boolean} isCoasting Whether the turn that led here may still be going on.
   */
  #holdWheel(isCoasting) {
    let restsAt = isCoasting ? performance.now() + 2 * WHEEL_REST : 0;
    const hold = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      if (performance.now() > restsAt) return;
      restsAt = Math.max(restsAt, performance.now() + WHEEL_REST);
      event.stopPropagation();
    };
    this.#stage.addEventListener("wheel", hold, { capture: true, passive: false });
  }

  /**
   * Zooming far in on a group opens it, and zooming right out goes up.
   * @param {boolean} inward
   * @param {[number, number]} point
   */
  #zoomThrough(inward, [x, y]) {
    const { camera, frame } = this.#shown.scene;
    const { k } = camera.transform;
    let target = !inward && k <= camera.least ? this.#parent?.id : undefined;
    if (inward && k > ZOOM_STEP) {
      const position = this.#nearest(x, y);
      const { width, height } = frame.boxes[position];
      const share = (Math.max(width, height) * k) / Math.min(camera.width, camera.height);
      if (share > OPENING_SHARE) target = this.#content.graph.nodes[position].child ?? undefined;
    }
    if (!target || this.#leftByZoom) return;
    this.#leftByZoom = true;
    this.#open(target);
  }

  /** @param {string | undefined} id */
  #open(id) {
    if (id) goTo(hashOf("map", id, this.#content.query));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #nearest(x, y) {
    return cheapest(this.#shown.scene.frame.boxes.map(centreOf), ([atX, atY]) =>
      Math.hypot(atX - x, atY - y),
    );
  }

  #central() {
    return this.#nearest(...centreOf(this.#shown.scene.camera.sight()));
  }

  /** @param {number} position */
  #focusOn(position) {
    this.#shown.scene.nodeAt(position).focus({ preventScroll: true });
  }

  /**
   * @param {number} position
   * @param {boolean} glide
   */
  #reveal(position, glide) {
    const { scene } = this.#shown;
    scene.camera.include(scene.frame.boxes[position], glide);
    return scene.nodeAt(position);
  }
}
