// The movement between a graph and one below it. Going up is the same movement, run backwards.

const FLIGHT_TIME = 520;
const FLIGHT_EASING = "cubic-bezier(0.3, 0.1, 0.1, 1)";
/** How much the parent grows as it is flown through. */
const FLIGHT_ZOOM = 2.6;

/**
 * Replace one scene by the next.
 * @param {Scene} from
 * @param {Scene} to
 * @param {Map<string, Box>} peeked Where representatives are on the stage already, by their id.
 * @param {number} drop How much lower the stage began for `from`, as under a taller bar.
 */
async function fly(from, to, peeked, drop) {
  const down = stepToward(from, to);
  const up = stepToward(to, from);
  const duration = motion(FLIGHT_TIME);
  if (!duration || (down < 0 && up < 0)) return;
  to.element.before(from.element);
  from.element.style.top = `${drop}px`;
  // The second click of a double click must not open whatever flies under it.
  to.element.classList.add("flying");
  const moves =
    down >= 0
      ? flightMoves(from, down, to, peeked, drop)
      : flightMoves(to, up, from, new Map(), -drop);
  const flights = moves.map(([element, keyframes]) => {
    const backwards = () =>
      keyframes.toReversed().map((frame) => ({ ...frame, offset: 1 - frame.offset }));
    return element.animate(down >= 0 ? keyframes : backwards(), {
      duration,
      easing: FLIGHT_EASING,
    });
  });
  await Promise.allSettled(flights.map(({ finished }) => finished));
  from.element.remove();
  to.element.classList.remove("flying");
}

/**
 * The position of the node of `parent` that leads down to `child`, or -1.
 * @param {Scene} parent
 * @param {Scene} child
 */
function stepToward(parent, child) {
  const { graph } = parent.content;
  const step = child.content.trail.find((each) => each.graph.id === graph.id);
  return graph.nodes.findIndex(({ id }) => id === step?.node.id);
}

/** @typedef {[Element, (Keyframe & {offset: number})[]]} Move */

/**
 * The way down. The group's representatives travel to their places, and the rest unfold about them.
 * @param {Scene} parent
 * @param {number} position
 * @param {Scene} child
 * @param {Map<string, Box>} peeked
 * @param {number} drop How much lower the parent's stage begins than the child's.
 * @returns {Move[]}
 */
function flightMoves(parent, position, child, peeked, drop) {
  const origin = parent.onStage(parent.frame.boxes[position]);
  const [originX, originY] = centreOf(origin);
  const shown = parent.content.graph.nodes[position].representatives.map(({ id }) => id);
  const { k } = child.camera.transform;
  const transformOrigin = `${originX}px ${originY}px`;

  /** @type {Move[]} */
  const nodes = [...child.drawn].map(([index, link]) => {
    const { representatives } = child.content.graph.nodes[index];
    const carried = representatives.find(({ id }) => shown.includes(id));
    const end = child.onStage(child.frame.boxes[index]);
    const [x, y] = centreOf({ ...end, y: end.y - drop });
    const unfolding = boxAround(
      originX + (x - originX) / 5,
      originY + (y - originY) / 5,
      end.width / 4,
      0,
    );
    const start = carried ? (peeked.get(carried.id) ?? origin) : unfolding;
    const [startX, startY] = centreOf(start);
    const scale = Math.max(start.width, start.height) / Math.max(end.width, end.height);
    const transform = `translate(${(startX - x) / k}px, ${(startY - y) / k}px) scale(${scale})`;
    const opacity = carried === representatives[0] ? 1 : 0;
    return [
      link,
      [
        { offset: 0, transform, opacity },
        { offset: 1, transform: "none" },
      ],
    ];
  });
  return [
    ...nodes,
    [
      child.lines,
      [
        { offset: 0, opacity: 0 },
        { offset: 0.85, opacity: 0 },
        { offset: 1, opacity: 1 },
      ],
    ],
    [
      parent.element,
      [
        { offset: 0, transformOrigin, transform: "none", opacity: 1 },
        { offset: 0.6, opacity: 0 },
        { offset: 1, transformOrigin, transform: `scale(${FLIGHT_ZOOM})`, opacity: 0 },
      ],
    ],
  ];
}
