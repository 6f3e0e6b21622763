// A group's representatives, shown beside it on hover, on focus, and under a held finger.

const HOVER_DELAY = 140;
const HOLD_DELAY = 380;
/** Between the card and the node or the stage's edge, and within the card. */
const PEEK_SPACE = 12;
const PEEK_PADDING = 8;

class Peek {
  /** @type {HTMLElement | undefined} */
  #card;
  /** The node in focus, or -1. */
  #position = -1;
  #timer = 0;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    const { element } = scene;
    let [byTouch, wasHeld] = [false, false];
    element.onpointermove = ({ pointerType, buttons, target }) => {
      if (pointerType === "touch" || buttons) return;
      this.#attend(scene.positionOf(target), this.#card ? 0 : HOVER_DELAY);
    };
    element.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.hide(),
    );
    element.addEventListener(
      "focusin",
      ({ target }) => byTouch || this.#attend(scene.positionOf(target), 0),
    );
    element.addEventListener("focusout", () => byTouch || this.hide());
    element.onpointerdown = ({ pointerType, isPrimary, target }) => {
      [byTouch, wasHeld] = [pointerType === "touch", false];
      if (!byTouch) return;
      this.hide();
      if (isPrimary) this.#attend(scene.positionOf(target), HOLD_DELAY);
    };
    element.onpointerup = () => {
      wasHeld = byTouch && Boolean(this.#card);
      clearTimeout(this.#timer);
    };
    element.addEventListener("keyup", () => (byTouch = wasHeld = false));
    element.addEventListener("click", (event) => wasHeld && event.preventDefault());
    element.addEventListener("contextmenu", (event) => byTouch && event.preventDefault());
  }

  /** The camera has moved. The card stays only with the keyboard's focus. */
  follow() {
    const link = this.#scene.drawn.get(this.#position);
    const position = link?.matches(":focus-visible") ? this.#position : -1;
    this.hide();
    this.#attend(position, HOVER_DELAY);
  }

  hide() {
    this.#attend(-1, 0);
  }

  /** Where each representative is shown within the stage, by its id. */
  places() {
    const stage = this.#scene.element.getBoundingClientRect();
    const images = [...(this.#card?.querySelectorAll("img") ?? [])];
    return new Map(
      images.map((image, index) => {
        const { x, y, width, height } = image.getBoundingClientRect();
        const { id } = this.#scene.content.graph.nodes[this.#position].representatives[index];
        return [id, { x: x - stage.x, y: y - stage.y, width, height }];
      }),
    );
  }

  /**
   * @param {number} position
   * @param {number} delay
   */
  #attend(position, delay) {
    if (position === this.#position) return;
    this.#position = position;
    clearTimeout(this.#timer);
    this.#card?.remove();
    this.#card = undefined;
    this.#scene.light(position);
    const child = this.#scene.content.graph.nodes[position]?.child;
    if (!child) return;
    const show = () => {
      // The click that may follow reports any failure.
      loadGraph(child).catch(() => {});
      this.#show(position);
    };
    if (delay) this.#timer = setTimeout(show, delay);
    else show();
  }

  /** @param {number} position */
  #show(position) {
    const scene = this.#scene;
    const card = peekCard(scene.content.graph.nodes[position], scene.camera);
    scene.element.append(card);
    const [node, ...near] = [position, ...scene.neighboursOf(position)].map((each) =>
      scene.onStage(scene.frame.boxes[each]),
    );
    const { x, y, width } = placeBeside(
      node,
      near,
      card.offsetWidth,
      card.offsetHeight,
      scene.camera,
    );
    card.style.transform = `translate(${x}px, ${y}px) scale(${width / card.offsetWidth})`;
    this.#card = card;
  }
}

/**
 * @param {MapNode} node
 * @param {{width: number}} stage
 */
function peekCard({ representatives: tiles, count, stack }, stage) {
  const gap = 4;
  const aspects = tiles.map(aspectOf);
  const widest = Math.min(
    tiles.length > 2 ? 460 : 300,
    stage.width - 2 * (PEEK_SPACE + PEEK_PADDING),
  );
  const rows = justify(aspects, {
    width: widest,
    gap,
    target: Math.min(100, widest / 4.4),
    ragged: false,
  });
  const lines = rows.map(({ start, end, height }) => {
    const images = tiles.slice(start, end).map((tile) => {
      const image = thumbnailOf(tile);
      image.style.width = `${aspectOf(tile) * height}px`;
      image.style.height = `${height}px`;
      return image;
    });
    return html("div", {}, ...images);
  });
  const kind = stack ? "nearly the same" : "that look alike";
  const caption = html("p", {}, html("strong", {}, counted(count, "photo")), ` ${kind}`);
  const card = html("div", { class: "peek", role: "tooltip" }, ...lines, caption);
  card.style.padding = `${PEEK_PADDING}px`;
  card.style.setProperty("--gap", `${gap}px`);
  return card;
}

/**
 * A box on one side of the node and within the stage, over as little of the node's neighbours as
 * can be. It shrinks only if no side has the room.
 * @param {Box} node
 * @param {Box[]} near
 * @param {number} width
 * @param {number} height
 * @param {{width: number, height: number}} stage
 */
function placeBeside(node, near, width, height, stage) {
  const [left, top] = [PEEK_SPACE, PEEK_SPACE];
  const [right, bottom] = [stage.width - PEEK_SPACE, stage.height - PEEK_SPACE];
  const clear = 1.5 * PEEK_SPACE;
  const rooms = [
    [left, node.y + node.height + clear, right, bottom],
    [left, top, right, node.y - clear],
    [node.x + node.width + clear, top, right, bottom],
    [left, top, node.x - clear, bottom],
  ];
  const [x, y] = centreOf(node);
  const candidates = rooms.map(([x0, y0, x1, y1]) => {
    const scale = clamp(Math.min((x1 - x0) / width, (y1 - y0) / height), 0, 1);
    const box = boxAround(x, y, width * scale, height * scale);
    return { ...box, x: clamp(box.x, x0, x1 - box.width), y: clamp(box.y, y0, y1 - box.height) };
  });
  const hidden = (/** @type {Box} */ box) =>
    near.reduce((sum, other) => sum + overlap(box, other), 0);
  return candidates[cheapest(candidates, (box) => (width - box.width) * 10 * height + hidden(box))];
}
