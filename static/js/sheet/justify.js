// Breaks photos into rows of equal width, as a typesetter breaks a paragraph into lines.

/**
 * The rows whose heights keep closest to `target`.
 * @param {number[]} aspects Width over height.
 * @param {{width: number, gap: number, target: number, ragged: boolean}} options With `ragged`,
 *   the last row may fall short of the width.
 * @returns {{start: number, end: number, height: number}[]}
 */
function justify(aspects, { width, gap, target, ragged }) {
  const best = [{ cost: 0, start: 0, height: 0 }];
  for (let end = 1; end <= aspects.length; end++) {
    best[end] = { cost: Infinity, start: 0, height: 0 };
    let sum = 0;
    for (let start = end - 1; start >= 0; start--) {
      sum += aspects[start];
      const full = (width - gap * (end - start - 1)) / sum;
      const isShort = ragged && end === aspects.length && full > target * 1.25;
      const height = isShort ? target : full;
      // A short row costs a little, so that a full one is preferred.
      const cost = best[start].cost + (isShort ? 0.06 : Math.log(height / target) ** 2);
      if (cost < best[end].cost) best[end] = { cost, start, height };
      if (full < target / 2) break;
    }
  }
  const rows = [];
  for (let end = aspects.length; end > 0; end = best[end].start) {
    rows.unshift({ start: best[end].start, end, height: best[end].height });
  }
  return rows;
}
