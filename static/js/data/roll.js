// The roll is every photo once, in the order of the albums.

/**
 * @typedef {object} RollPlace
 * @property {number} position
 * @property {any[]} record A `Record` of site/photos.py.
 * @property {string} graph
 */

/**
 * @param {string} id A photo's id, or one that it had before an edit.
 * @returns {Promise<RollPlace | undefined>}
 */
async function findInRoll(id) {
  const place = await tableFind("places", id);
  if (!place) {
    const alias = await tableFind("aliases", id);
    return alias && findInRoll(alias.row[1]);
  }
  const [, page, graph] = place.row;
  const start = (await tableFind("starts", page))?.row[1];
  const records = (await tableSeek("photos", (_, rows) => rows > start))?.page ?? [];
  const offset = records.findIndex(([tile]) => tile[0] === id);
  return { position: start + offset, record: records[offset], graph: `g${graph}` };
}

/**
 * @param {string} id
 * @returns {Promise<number>} -1 for a photo that the site lacks.
 */
async function positionInRoll(id) {
  return (await findInRoll(id))?.position ?? -1;
}

/**
 * @param {number} start
 * @param {number} length
 * @returns {PhotoList}
 */
function stretchOfRoll(start, length) {
  return {
    ...tableStretch("photos", start, length, ([tile]) => decodeTile(tile)),
    async indexOf(id) {
      const index = (await positionInRoll(id)) - start;
      return index >= 0 && index < length ? index : -1;
    },
  };
}

/**
 * @param {Uint32Array} positions
 * @returns {PhotoList}
 */
function selectionOfRoll(positions) {
  return {
    length: positions.length,
    async slice(start, end) {
      const wanted = Array.from(positions.subarray(Math.max(start, 0), Math.max(end, 0)));
      const found = await Promise.all(wanted.map((at) => tableSlice("photos", at, at + 1)));
      return found.map(([[tile]]) => decodeTile(tile));
    },
    indexOf: async (id) => positions.indexOf(await positionInRoll(id)),
  };
}
