// Addresses: `#/<name>/<id>?<search>`.

/**
 * @typedef {object} Route
 * @property {string} name
 * @property {string} id Of a graph, photo, album or trip; a folder's path; or the words sought.
 * @property {SearchQuery} query
 */

/**
 * @param {string} hash
 * @returns {Route}
 */
function parseRoute(hash) {
  const [, name, path, parameters] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const given = new URLSearchParams(parameters);
  // Unlike decodeURIComponent, this takes a stray % as it was typed.
  const id = new URLSearchParams(`id=${path.replace(/[&+]/g, encodeURIComponent)}`).get("id") ?? "";
  const date = (/** @type {string} */ key) => {
    const text = given.get(key) ?? "";
    return /^\d{4}(-\d\d){0,2}$/.test(text) && !isNaN(Date.parse(text)) ? text : undefined;
  };
  const query = {
    words: name === "search" ? id : (given.get("words") ?? ""),
    from: date("from"),
    to: date("to"),
    rating: Number(given.get("rating")) || undefined,
    colour: siteFacts().colours.find((colour) => colour === given.get("colour")),
  };
  return { name: name || siteFacts().start, id, query };
}

/**
 * @param {string} name
 * @param {string} [id]
 * @param {SearchQuery} [query]
 */
function hashOf(name, id = "", query = {}) {
  const path = id && `/${id.split("/").map(encodeURIComponent).join("/")}`;
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return `#/${name}${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** @param {SearchQuery} query */
function resultsHash({ words, ...filters }) {
  return hashOf("search", words, filters);
}

/** @param {SearchQuery} query */
function asksAnything({ words, ...filters }) {
  return Boolean(words?.trim()) || Object.values(filters).some(Boolean);
}
