// Reads the lists that site/table.py stores as trees of small files.

/** @typedef {[file: string, rows: number, weight: number, lastKey: string]} TableBranch */

/**
 * @typedef {object} TableHit
 * @property {any} row
 * @property {number} position
 * @property {number} weightBefore The sum of the earlier rows' weights.
 * @property {any[]} page The rows of its file.
 */

/**
 * @param {TableName} name
 * @returns {number}
 */
function tableLength(name) {
  return siteManifest().tables[name][0][1];
}

/**
 * @param {TableName} name
 * @param {number} start
 * @param {number} end
 * @returns {Promise<any[]>}
 */
function tableSlice(name, start, end) {
  /** @type {(branch: TableBranch, height: number, offset: number) => Promise<any[]>} */
  const collect = async ([file], height, offset) => {
    const entries = await loadData(file);
    if (height === 0) return entries.slice(Math.max(start - offset, 0), end - offset);
    const parts = [];
    for (const branch of entries) {
      const after = offset + branch[1];
      if (offset < end && after > start) parts.push(collect(branch, height - 1, offset));
      offset = after;
    }
    return (await Promise.all(parts)).flat();
  };
  return start < end ? collect(...siteManifest().tables[name], 0) : Promise.resolve([]);
}

/**
 * @param {TableName} name
 * @returns {Promise<any[]>}
 */
function tableWhole(name) {
  return tableSlice(name, 0, tableLength(name));
}

/**
 * The first row that reaches a goal, which all later rows must reach too.
 * @param {TableName} name
 * @param {(key: string, rows: number, weight: number) => boolean} reaches Takes a row's key, and
 *   the totals up to and including that row.
 * @returns {Promise<TableHit | undefined>}
 */
async function tableSeek(name, reaches) {
  const [top, height] = siteManifest().tables[name];
  const weighted = top[2] > 0;
  let entries = top[1] > 0 ? [top] : [];
  let position = 0;
  let weightBefore = 0;
  /** @type {(key: string, rows: number, weight: number) => boolean} */
  const stopsAt = (key, rows, weight) => {
    if (reaches(key, position + rows, weightBefore + weight)) return true;
    position += rows;
    weightBefore += weight;
    return false;
  };
  for (let level = height; level >= 0; level--) {
    const branch = entries.find(([, rows, weight, key]) => stopsAt(key, rows, weight));
    if (!branch) return undefined;
    entries = await loadData(branch[0]);
  }
  const row = entries.find(([key, weight]) => stopsAt(key, 1, weighted ? weight : 0));
  return { row, position, weightBefore, page: entries };
}

/**
 * The first row that starts with `key`.
 * @param {TableName} name
 * @param {string} key
 * @returns {Promise<TableHit | undefined>}
 */
async function tableFind(name, key) {
  const hit = await tableSeek(name, (other) => other >= key);
  return hit?.row[0] === key ? hit : undefined;
}

/**
 * A stretch of a table, as a list of its own.
 * @template T
 * @param {TableName} name
 * @param {number} offset
 * @param {number} length
 * @param {(row: any, position: number) => T} decode Takes the position in the table.
 * @returns {PagedList<T>}
 */
function tableStretch(name, offset, length, decode) {
  return {
    length,
    async slice(start, end) {
      const first = offset + Math.max(start, 0);
      const rows = await tableSlice(name, first, offset + Math.min(end, length));
      return rows.map((row, i) => decode(row, first + i));
    },
  };
}
