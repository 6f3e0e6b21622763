/**
 * @typedef {[id: string, parent: string | null, file: string, elsewhereFile: string]} GraphRow
 *   Only a leaf has the last.
 * @typedef {[child: string | null, count: number, x: number, y: number, size: number,
 *   representatives: TileRow[]]} NodeRow
 */

/** @type {WeakMap<object, MapGraph>} A decoded graph lives as long as its file is cached. */
const decodedGraphs = new WeakMap();

/**
 * @param {string} id
 * @returns {Promise<GraphRow>}
 */
async function findGraph(id) {
  const hit = await tableFind("graphs", id);
  if (!hit) throw new NotFoundError(`No graph ${id}`);
  return hit.row;
}

/**
 * @param {string} id
 * @returns {Promise<MapGraph>}
 */
async function loadGraph(id) {
  const [, , file] = await findGraph(id);
  const content = await loadData(file);
  const graph = decodedGraphs.get(content) ?? decodeGraph(content);
  decodedGraphs.set(content, graph);
  return graph;
}

/**
 * @param {[string, MapGraph["kind"], NodeRow[], MapGraph["edges"]]} content
 * @returns {MapGraph}
 */
function decodeGraph([id, kind, rows, edges]) {
  const nodes = rows.map(([child, count, x, y, size, tiles]) => ({
    id: child ?? tiles[0][0],
    count,
    representatives: tiles.map(decodeTile),
    child,
    stack: kind === "leaf" && child !== null,
    x,
    y,
    size,
  }));
  return { id, kind, count: nodes.reduce((sum, node) => sum + node.count, 0), nodes, edges };
}

/**
 * @param {string} id
 * @returns {Promise<TrailStep[]>} The root first.
 */
async function loadTrail(id) {
  const [, parent] = await findGraph(id);
  if (parent === null) return [];
  const [above, graph] = await Promise.all([loadTrail(parent), loadGraph(parent)]);
  const node = /** @type {MapNode} */ (graph.nodes.find(({ child }) => child === id));
  return [...above, { graph, node }];
}

/**
 * In the order of the tree, so that like lies beside like.
 * @param {string} id
 * @returns {Promise<PhotoList>}
 */
async function loadGroupPhotos(id) {
  return {
    length: (await loadGraph(id)).count,
    slice: (start, end) => tilesUnder(id, start, end),
    indexOf: (photoId) => indexUnder(id, photoId),
  };
}

/**
 * @param {string} id Of a graph.
 * @param {number} start
 * @param {number} end
 * @returns {Promise<Tile[]>}
 */
async function tilesUnder(id, start, end) {
  const parts = [];
  for (const { child, count, representatives } of (await loadGraph(id)).nodes) {
    if (Math.max(start, 0) < Math.min(end, count)) {
      parts.push(child ? tilesUnder(child, start, end) : representatives);
    }
    start -= count;
    end -= count;
  }
  return (await Promise.all(parts)).flat();
}

/**
 * @param {string} id Of a graph.
 * @param {string} photoId
 * @returns {Promise<number>}
 */
async function indexUnder(id, photoId) {
  const place = await findInRoll(photoId);
  let index = 0;
  let nodeId = place?.record[0][0];
  /** @type {string | null | undefined} */
  let graphId = place?.graph;
  while (graphId) {
    for (const node of (await loadGraph(graphId)).nodes) {
      if (node.id === nodeId) break;
      index += node.count;
    }
    if (graphId === id) return index;
    [nodeId, graphId] = await findGraph(graphId);
  }
  return -1;
}
