// One graph, drawn: its nodes, its edges and the camera over them.

/** A larger graph has only the nodes in sight drawn, and only the edges of the one in focus. */
const DRAWN_WHOLE = 128;

/**
 * @typedef {object} SceneContent
 * @property {MapGraph} graph
 * @property {TrailStep[]} trail
 * @property {SearchQuery} query
 * @property {number[] | undefined} matches Under each node, while a search is shown.
 */

class Scene {
  #edges = svg("path", { class: "edges" });
  #litEdges = svg("path", { class: "edges lit" });
  lines = svg("svg", { class: "lines", "aria-hidden": "true" }, this.#edges, this.#litEdges);
  #world = html("div", { class: "world" }, this.lines);
  element = html("div", { class: "scene" }, this.#world);
  /** @type {Map<number, HTMLElement>} By position in the graph. */
  drawn = new Map();
  /** @type {Box | undefined} The part of the frame whose nodes are drawn. */
  #covered;

  /**
   * @param {HTMLElement} stage
   * @param {SceneContent} content
   * @param {object} handlers
   * @param {() => void} handlers.onMove
   * @param {(inward: boolean, point: [number, number]) => void} handlers.onZoom
   */
  constructor(stage, content, { onMove, onZoom }) {
    stage.append(this.element);
    this.content = content;
    this.frame = frameGraph(content.graph.nodes, stage.clientWidth, stage.clientHeight);
    this.camera = new Camera(this.element, this.frame, {
      onMove: () => {
        this.#follow();
        onMove();
      },
      onRest: () => this.#settle(),
      onZoom,
    });
  }

  /**
   * The position in the graph of the node that an event came from, or -1.
   * @param {EventTarget | null} target
   */
  positionOf(target) {
    const link = target instanceof Element ? target.closest(".node") : null;
    return [...this.drawn].find(([, element]) => element === link)?.[0] ?? -1;
  }

  /**
   * A node's element, drawn now if it was out of sight.
   * @param {number} position
   */
  nodeAt(position) {
    let link = this.drawn.get(position);
    if (!link) {
      const { graph, query, matches } = this.content;
      const box = this.frame.boxes[position];
      link = nodeLink(
        graph.nodes[position],
        query,
        matches?.[position],
        Math.max(box.width, box.height),
      );
      setBox(link, box);
      this.drawn.set(position, link);
      this.#world.append(link);
    }
    return link;
  }

  /** @param {number} position */
  neighboursOf(position) {
    return this.content.graph.edges.flatMap(([a, b]) =>
      a === position ? [b] : b === position ? [a] : [],
    );
  }

  /**
   * Light up a node and the edges around it, or none for -1.
   * @param {number} position
   */
  light(position) {
    const near = this.neighboursOf(position).filter((other) => this.drawn.has(other));
    this.#litEdges.setAttribute("d", this.#pathOf(near.map((other) => [position, other])));
    for (const [other, link] of this.drawn) {
      link.classList.toggle("attended", other === position);
      link.classList.toggle("near", near.includes(other));
    }
  }

  /**
   * Where a box of the frame is within the stage.
   * @param {Box} box
   */
  onStage({ x, y, width, height }) {
    const { transform } = this.camera;
    const { k } = transform;
    return { x: transform.applyX(x), y: transform.applyY(y), width: width * k, height: height * k };
  }

  /** Make it a mere picture, for the moment that it takes to fly out of sight. */
  retire() {
    this.camera.stop();
    this.light(-1);
    this.element.inert = true;
    for (const link of this.drawn.values()) link.removeAttribute("data-node");
  }

  #follow() {
    const { x, y, k } = this.camera.transform;
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    this.#world.classList.add("moving");
    this.#drawInSight();
  }

  /** Sharpen what was only scaled while moving. */
  #settle() {
    const { k } = this.camera.transform;
    this.#world.classList.remove("moving");
    this.#world.style.setProperty("--pixel", `${1 / k}px`);
    const sight = this.camera.sight();
    for (const [position, link] of this.drawn) {
      const box = this.frame.boxes[position];
      const [face] = this.content.graph.nodes[position].representatives;
      const source = imageFor(face, Math.max(box.width, box.height) * k);
      if (source !== face.thumbnail && overlap(box, sight))
        link.querySelector("img")?.setAttribute("src", source);
    }
  }

  #drawInSight() {
    const { boxes, side } = this.frame;
    const sight = this.camera.sight();
    const isWhole = boxes.length <= DRAWN_WHOLE;
    const stillCovered =
      this.#covered && overlap(this.#covered, sight) > 0.999 * sight.width * sight.height;
    if (stillCovered || (isWhole && this.#covered)) return;
    const covered = boxAround(...centreOf(sight), sight.width + 2 * side, sight.height + 2 * side);
    this.#covered = covered;
    boxes.forEach((box, position) => {
      const link = this.drawn.get(position);
      if (isWhole || overlap(box, covered)) this.nodeAt(position);
      else if (link && link !== document.activeElement && !link.matches(":active")) {
        link.remove();
        this.drawn.delete(position);
      }
    });
    if (isWhole) this.#edges.setAttribute("d", this.#pathOf(this.content.graph.edges));
  }

  /** @param {number[][]} edges */
  #pathOf(edges) {
    return edges
      .map((ends) => `M${ends.map((end) => centreOf(this.frame.boxes[end])).join("L")}`)
      .join("");
  }
}
