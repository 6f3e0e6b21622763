// Fits a graph's layout to the window.

/**
 * @typedef {object} Frame
 * @property {Box[]} boxes Each node's thumbnail, in pixels as the graph opens.
 * @property {number} width
 * @property {number} height Of all the boxes, with a margin.
 * @property {number} side The median long side of a box.
 */

/** How far the layout may be drawn out along one axis to fill the window. */
const MOST_STRETCH = 1.4;
const LARGEST_NODE = 380;

/**
 * A graph opens whole, unless its thumbnails would then be too small to recognise.
 * @param {MapNode[]} nodes
 * @param {number} width
 * @param {number} height
 * @returns {Frame}
 */
function frameGraph(nodes, width, height) {
  const margin = clamp(Math.min(width, height) / 26, 14, 32);
  const room = boxAround(0, 0, width - 2 * margin, height - 2 * margin);
  const shapes = shapesOf(nodes, height > width);
  const natural = boundsOf(shapes);
  const sizes = nodes.map(({ size }) => size).sort((a, b) => a - b);
  const median = sizes[(sizes.length - 1) >> 1];
  const largest = LARGEST_NODE / sizes[sizes.length - 1];
  const fit = Math.min(room.width / natural.width, room.height / natural.height, largest);

  let boxes = spread(shapes, fit, room);
  let side = median * fit;
  if (nodes.length <= DRAWN_WHOLE) {
    const swollen = swell(boxes, room, side, largest / fit);
    boxes = swollen.boxes;
    side *= swollen.growth;
  }
  const least = clamp(Math.min(width, height) * 0.115, 45, 82);
  // If some must be out of sight, the rest may as well be comfortable.
  const zoom = side < least ? (least * 1.4) / side : 1;
  const bounds = boundsOf(boxes);
  return {
    boxes: boxes.map((box) => ({
      x: (box.x - bounds.x) * zoom + margin,
      y: (box.y - bounds.y) * zoom + margin,
      width: box.width * zoom,
      height: box.height * zoom,
    })),
    width: bounds.width * zoom + 2 * margin,
    height: bounds.height * zoom + 2 * margin,
    side: side * zoom,
  };
}

/**
 * Scale shapes about the origin, and draw them out along the axis that has room to spare.
 * @param {Box[]} shapes
 * @param {number} scale
 * @param {Box} room
 */
function spread(shapes, scale, room) {
  const bounds = boundsOf(shapes);
  const [middleX, middleY] = centreOf(bounds);
  const scaleX = Math.min(room.width / bounds.width, scale * MOST_STRETCH);
  const scaleY = Math.min(room.height / bounds.height, scale * MOST_STRETCH);
  return shapes.map((shape) => {
    const [x, y] = centreOf(shape);
    return boxAround(
      (x - middleX) * scaleX,
      (y - middleY) * scaleY,
      shape.width * scale,
      shape.height * scale,
    );
  });
}

/**
 * Each thumbnail in its own proportions, in the layout's units.
 * @param {MapNode[]} nodes
 * @param {boolean} upright Layouts are wide, so a tall window swaps their axes.
 */
function shapesOf(nodes, upright) {
  return nodes.map(({ x, y, size, representatives }) => {
    const aspect = aspectOf(representatives[0]);
    const [width, height] = aspect > 1 ? [size, size / aspect] : [size * aspect, size];
    return upright ? boxAround(y, x, width, height) : boxAround(x, y, width, height);
  });
}
