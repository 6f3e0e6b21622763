// How many of a search's matches lie under each node of a graph.

/** For each photo of the roll, the number of its graph, and its position among that graph's nodes. */
const loadSearchHomes = loadOnce(async () => {
  const graphs = new Uint32Array(tableLength("photos"));
  const nodes = new Uint32Array(graphs.length);
  let start = 0;
  for (const homes of await Promise.all((await tableWhole("homes")).map(requestData))) {
    graphs.set(homes[0], start);
    nodes.set(homes[1], start);
    start += homes[0].length;
  }
  return { graphs, nodes };
});

const loadGraphParents = loadOnce(async () => {
  /** @type {[id: string, parent: string][]} */
  const rows = await tableWhole("parents");
  return new Map(rows);
});

/**
 * @param {MapGraph} graph
 * @param {Uint32Array} positions Of the matches, in the roll.
 * @returns {Promise<number[]>}
 */
async function countUnder(graph, positions) {
  const [homes, parents] = await Promise.all([loadSearchHomes(), loadGraphParents()]);
  const counts = graph.nodes.map(() => 0);
  const ownNumber = Number(graph.id.slice(1));
  /** @type {Map<number, number>} */
  const inOthers = new Map();
  for (const position of positions) {
    const number = homes.graphs[position];
    if (number === ownNumber) counts[homes.nodes[position]]++;
    else inOthers.set(number, (inOthers.get(number) ?? 0) + 1);
  }
  const nodeOf = new Map(graph.nodes.map(({ id }, position) => [id, position]));
  for (const [number, matches] of inOthers) {
    /** @type {string | undefined} */
    let id = `g${number}`;
    while (id && !nodeOf.has(id)) id = parents.get(id);
    const node = nodeOf.get(id ?? "");
    if (node !== undefined) counts[node] += matches;
  }
  return counts;
}
