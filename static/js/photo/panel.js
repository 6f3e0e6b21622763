// What is known of a photo, where it belongs, and what looks like it.

/** A photo in a large stack can have many neighbours, and the first are the closest. */
const NEIGHBOURS_SHOWN = 12;

/**
 * @param {Photo} photo
 * @param {Neighbours} neighbours
 */
function panelContent(photo, { near, elsewhere }) {
  const heading = photo.title || photo.files[0]?.name || dateAndTime(photo.taken) || "Photo";
  const date = dateAndTime(photo.taken);
  return [
    html(
      "div",
      { class: "panel-summary" },
      ownWords("h2", heading),
      date !== heading && date && html("p", {}, date),
      photo.caption && ownWords("p", photo.caption, { class: "caption" }),
      photo.credit && ownWords("p", photo.credit, { class: "credit" }),
    ),
    homeLinks(photo),
    html(
      "div",
      { class: "walk" },
      neighbourStrip("Looks like", near),
      neighbourStrip(near.length ? "Further afield" : "Looks like", elsewhere),
    ),
    detailList(photo),
  ];
}

/**
 * One click from "looks like" to "was taken with", and back.
 * @param {Photo} photo
 */
function homeLinks({ graph, album, files }) {
  /** @type {(href: string, name: string, kind: string, text: string) => HTMLElement} */
  const link = (href, name, kind, text) =>
    html(
      "a",
      { href },
      icon(name),
      html("strong", {}, kind),
      ownWords("small", text),
      icon("right"),
    );
  const folders = [...new Set(files.map(({ folder }) => folder))];
  return html(
    "nav",
    { class: "homes", "aria-label": "Where this photo is" },
    link(hashOf("map", graph), "map", "Map", "Among similar photos"),
    link(hashOf("album", album.id), "albums", "Album", album.title),
    ...folders.map((path) =>
      link(hashOf("folders", path), "folder", "Folder", path || siteFacts().title),
    ),
  );
}

/**
 * @param {string} title
 * @param {Tile[]} tiles
 */
function neighbourStrip(title, tiles) {
  const links = tiles.slice(0, NEIGHBOURS_SHOWN).map((tile) => photoLink(tile));
  return (
    links.length > 0 &&
    html("section", { class: "neighbours" }, html("h3", {}, title), html("div", {}, ...links))
  );
}

/** @param {Photo} photo */
function detailList({
  title,
  files,
  width,
  height,
  camera,
  lens,
  exposure,
  rating,
  keywords,
  fields,
}) {
  const keywordLinks = keywords.map((words) => html("a", { href: resultsHash({ words }) }, words));
  /** @type {[string, Child][]} */
  const rows = [
    ...fields,
    ["Rating", rating ? starsOf(rating) : ""],
    ["Keywords", keywords.length > 0 && html("span", { class: "keywords" }, ...keywordLinks)],
    ["Camera", camera],
    ["Lens", lens],
    ["Exposure", exposure],
    ["File", title && files[0]?.name],
    ["Size", `${width} × ${height}`],
  ];
  const known = rows.filter(([, value]) => value);
  const items = known.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  return html("dl", { class: "details" }, ...items);
}

/** @param {number} rating */
function starsOf(rating) {
  const stars = Array.from({ length: rating }, () => icon("star"));
  return html(
    "span",
    { class: "starred", role: "img", "aria-label": counted(rating, "star") },
    ...stars,
  );
}
