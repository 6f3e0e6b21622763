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
  const [roomX, roomY] = [width - 2 * margin, height - 2 * margin];
  const shapes = shapesOf(nodes, height > width);
  const natural = boundsOf(shapes);
  const sides = nodes.map(({ size }) => size).sort((a, b) => a - b);
  const median = sides[(sides.length - 1) >> 1];
  const fit = Math.min(
    roomX / natural.width,
    roomY / natural.height,
    LARGEST_NODE / sides[sides.length - 1],
  );
  const least = clamp(Math.min(width, height) * 0.115, 45, 82);
  // If some must be out of sight, the rest may as well be comfortable.
  const scale = fit * median >= least ? fit : (least * 1.3) / median;

  const stretchX = clamp(roomX / (natural.width * scale), 1, MOST_STRETCH);
  const stretchY = clamp(roomY / (natural.height * scale), 1, MOST_STRETCH);
  const boxes = shapes.map((shape) => {
    const [x, y] = centreOf(shape);
    return boxAround(
      x * scale * stretchX,
      y * scale * stretchY,
      shape.width * scale,
      shape.height * scale,
    );
  });
  const bounds = boundsOf(boxes);
  return {
    boxes: boxes.map((box) => ({
      ...box,
      x: box.x - bounds.x + margin,
      y: box.y - bounds.y + margin,
    })),
    width: bounds.width + 2 * margin,
    height: bounds.height + 2 * margin,
    side: median * scale,
  };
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
