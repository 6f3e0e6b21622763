/**
 * @param {string} id A photo's id, or one that it had before an edit.
 * @returns {Promise<Photo>}
 */
async function loadPhoto(id) {
  const place = await findInRoll(id);
  if (!place) throw new NotFoundError(`No photo ${id}`);
  const { album, start } = await albumAround(place.position);
  const [tile, paths = [], taken = "", camera = "", exposure = "", lens = "", ...rest] =
    place.record;
  const [rating = null, caption = "", title = "", credit = "", keywords = [], fields = []] = rest;
  return {
    ...decodeTile(tile),
    files: paths.map(decodePath),
    taken,
    title,
    caption,
    credit,
    camera,
    lens,
    exposure,
    keywords,
    rating,
    fields,
    graph: place.graph,
    album,
    albumPosition: place.position - start,
  };
}

/**
 * @param {Photo} photo
 * @returns {Promise<Neighbours>}
 */
async function loadNeighbours(photo) {
  const graph = await loadGraph(photo.graph);
  const own = graph.nodes.findIndex((node) => node.id === photo.id);
  const near = tilesJoinedTo(graph, own);
  let [, leafId] = await findGraph(graph.id);
  let entry = own;
  if (graph.kind === "cluster" && leafId) {
    const leaf = await loadGraph(leafId);
    entry = leaf.nodes.findIndex((node) => node.child === graph.id);
    near.push(...tilesJoinedTo(leaf, entry));
  } else {
    leafId = graph.id;
  }
  const [, , , elsewhereFile] = await findGraph(leafId);
  return { near, elsewhere: (await loadData(elsewhereFile))[entry].map(decodeTile) };
}

/**
 * @param {MapGraph} graph
 * @param {number} position Of a node.
 * @returns {Tile[]} The nearest on the map first.
 */
function tilesJoinedTo({ nodes, edges }, position) {
  const own = nodes[position];
  const distance = (/** @type {MapNode} */ { x, y }) => (x - own.x) ** 2 + (y - own.y) ** 2;
  return edges
    .filter((edge) => edge.includes(position))
    .map(([a, b]) => nodes[a === position ? b : a])
    .sort((a, b) => distance(a) - distance(b))
    .map((node) => node.representatives[0]);
}
