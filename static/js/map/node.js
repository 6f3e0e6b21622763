// One entry of a graph: a photo, a group, or a stack of near-duplicates.

/**
 * @param {MapNode} node
 * @param {SearchQuery} query
 * @param {number | undefined} matches Under it, while a search is shown.
 * @param {number} longSide
 */
function nodeLink(node, query, matches, longSide) {
  const [face, ...others] = node.representatives;
  const href = node.child ? hashOf("map", node.child, query) : hashOf("photo", face.id);
  const link = html("a", { class: "node", href, draggable: "false", "data-node": node.id });
  if (node.count > 1) {
    link.classList.add(node.stack ? "stack" : "group");
    for (const tile of [others[1] ?? face, others[0]]) {
      const card = html("span", { class: "card" });
      card.style.setProperty("--colour", tile.colour);
      link.append(card);
    }
  }
  link.append(thumbnailOf(face, nodeName(node, matches), longSide));
  if (node.count > 1) {
    const count = NUMBERS.format(node.count);
    const text = matches ? `${NUMBERS.format(matches)} of ${count}` : count;
    link.append(
      html("span", { class: "count", "aria-hidden": "true" }, node.stack && icon("stack"), text),
    );
  }
  if (matches !== undefined) link.classList.add(matches ? "matching" : "dimmed");
  return link;
}

/**
 * @param {MapNode} node
 * @param {number | undefined} matches
 */
function nodeName({ count, stack, representatives: [face] }, matches) {
  const found = matches === undefined ? "" : `, ${counted(matches, "match", "matches")}`;
  if (count === 1) return altText(face) + found;
  const like = face.label && ` like ${face.label}`;
  return `${stack ? "Stack" : "Group"} of ${counted(count, "photo")}${like}${found}`;
}
