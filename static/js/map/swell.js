// The build lays out squares for no window in particular. Real thumbnails are oblong, so in this
// window they have room to grow, if each may move a little.

/** The share of the room that thumbnails aim to cover. With more, the edges would be hidden. */
const COVERAGE = 0.44;
/** The gap kept between two thumbnails, as a share of the median long side. */
const GAP_SHARE = 0.17;
const SWELL_ROUNDS = 60;

/**
 * Larger boxes, close to the same places, that still do not overlap.
 * @param {Box[]} boxes
 * @param {Box} room
 * @param {number} side The median long side.
 * @param {number} most The largest growth allowed.
 * @returns {{boxes: Box[], growth: number}}
 */
function swell(boxes, room, side, most) {
  const area = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
  const wanted = Math.min(most, Math.sqrt((COVERAGE * room.width * room.height) / area));
  const gap = side * GAP_SHARE;
  const bodies = boxes.map((box) => ({
    at: centreOf(box),
    span: [box.width + gap, box.height + gap],
  }));
  const pairs = bodies.flatMap((a, index) => bodies.slice(0, index).map((b) => [a, b]));
  const limits = [
    [room.x, room.x + room.width],
    [room.y, room.y + room.height],
  ];

  for (let round = 1; round <= SWELL_ROUNDS && wanted > 1; round++) {
    const growth = 1 + (wanted - 1) * Math.min(1, (2 * round) / SWELL_ROUNDS);
    for (const [a, b] of pairs) {
      const apart = separation(a, b, 0) / growth;
      if (apart >= 1) continue;
      // Along the line between them, so that a row that is too long buckles and does not jam.
      for (const axis of [0, 1]) {
        const push = ((a.at[axis] - b.at[axis]) * (1 / apart - 1)) / 2;
        a.at[axis] += push;
        b.at[axis] -= push;
      }
    }
    for (const { at, span } of bodies) {
      limits.forEach(([least, furthest], axis) => {
        const half = ((span[axis] - gap) * growth) / 2;
        at[axis] = clamp(at[axis], least + half, furthest - half);
      });
    }
  }

  // A jam may leave a pair too close, so grow only as far as every pair keeps half its gap.
  const growth = pairs.reduce((least, [a, b]) => Math.min(least, separation(a, b, gap)), wanted);
  if (!(growth > 1)) return { boxes, growth: 1 };
  const grown = boxes.map(({ width, height }, index) =>
    boxAround(...bodies[index].at, width * growth, height * growth),
  );
  return { boxes: grown, growth };
}

/** @typedef {{at: number[], span: number[]}} Swelling Its centre, and its size with the gap. */

/**
 * How much two boxes could grow before they touch.
 * @param {Swelling} a
 * @param {Swelling} b
 * @param {number} slack How much of their two gaps is given up.
 */
function separation(a, b, slack) {
  const across = Math.abs(a.at[0] - b.at[0]) / (a.span[0] + b.span[0] - slack);
  const down = Math.abs(a.at[1] - b.at[1]) / (a.span[1] + b.span[1] - slack);
  return 2 * Math.max(across, down);
}
