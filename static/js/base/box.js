// Rectangles, and finding the way between them with the arrow keys.

/** @typedef {{x: number, y: number, width: number, height: number}} Box From its top left. */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Box} box
 * @returns {[number, number]}
 */
function centreOf(box) {
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/**
 * The area that two boxes share.
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
function setBox({ style }, box) {
  style.left = `${box.x}px`;
  style.top = `${box.y}px`;
  style.width = `${box.width}px`;
  style.height = `${box.height}px`;
}

/**
 * The position of the item that costs least, or -1 if none has a finite cost.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
function cheapest(items, costOf) {
  let [best, least] = [-1, Infinity];
  items.forEach((item, position) => {
    const cost = costOf(item);
    if (cost < least) [best, least] = [position, cost];
  });
  return best;
}

/**
 * The position of the box that an arrow key leads to, or -1.
 * @param {Box[]} boxes
 * @param {Box} from
 * @param {[number, number]} arrow
 */
function boxToward(boxes, from, [right, down]) {
  const [fromX, fromY] = centreOf(from);
  return cheapest(boxes, (box) => {
    const [x, y] = centreOf(box);
    const ahead = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
    return ahead > 1 + aside / 4 ? ahead + 2 * aside : Infinity;
  });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
function boxAround(x, y, width, height) {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
function boundsOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
