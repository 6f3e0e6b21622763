// Scans the segments that site/search.py writes. They load at the first search, and then stay.

/**
 * @typedef {object} SearchSegment
 * @property {SearchLines} own Each photo's name, title, caption and catalogue fields.
 * @property {SearchLines} contexts What photos share: folder, camera, lens, credit and keywords.
 * @property {Uint16Array} contextOf
 * @property {string[]} days
 * @property {SearchLines} dayWords
 * @property {Uint16Array} dayOf
 * @property {Uint16Array} ratings
 * @property {Uint16Array} colours
 */

/**
 * Remembers a success, but tries again after a failure.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => Promise<T>}
 */
function loadOnce(load) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () =>
    (result ??= load().catch((error) => {
      result = undefined;
      throw error;
    }));
}

const loadSearchSegments = loadOnce(async () => {
  const files = await tableWhole("search");
  return Promise.all(files.map((file) => requestData(file).then(decodeSegment)));
});

/**
 * @param {any} content
 * @returns {SearchSegment}
 */
function decodeSegment({ own, contexts, contextOf, days, dayOf, ratings, colours }) {
  return {
    own: foldLines(own),
    contexts: foldLines(contexts),
    contextOf: decodeColumn(contextOf),
    days,
    dayWords: foldLines(days.map(searchableDate).join("\n")),
    dayOf: decodeColumn(dayOf),
    ratings: decodeColumn(ratings),
    colours: decodeColumn(colours),
  };
}

/**
 * @param {string} text A character for each number, from "0" up.
 * @returns {Uint16Array}
 */
function decodeColumn(text) {
  const numbers = new Uint16Array(text.length);
  for (let i = 0; i < text.length; i++) numbers[i] = text.charCodeAt(i) - 48;
  return numbers;
}

function prepareSearch() {
  loadSearchSegments().catch(() => {}); // The search itself tries again, and reports a failure.
}

/**
 * @param {SearchQuery} query
 * @returns {Promise<SearchResult>}
 */
async function searchPhotos(query) {
  const terms = searchTerms(query.words ?? "");
  const found = new Uint32Array(tableLength("photos"));
  let total = 0;
  let start = 0;
  for (const segment of await loadSearchSegments()) {
    const kept = searchSegment(segment, terms, query);
    for (let i = 0; i < kept.length; i++) if (kept[i]) found[total++] = start + i;
    start += kept.length;
  }
  const positions = found.slice(0, total);
  return { photos: selectionOfRoll(positions), countsIn: (graph) => countUnder(graph, positions) };
}

/**
 * @param {SearchSegment} segment
 * @param {SearchTerm[]} terms
 * @param {SearchQuery} query
 * @returns {Uint8Array} 1 for each photo that matches.
 */
function searchSegment(segment, terms, { from, to, rating = 0, colour }) {
  const { contextOf, dayOf, ratings, colours } = segment;
  const inRange = segment.days.map((day) => overlapsDates(day, from, to));
  const code = colour ? siteManifest().colourCodes.indexOf(colour) : 0;
  const kept = new Uint8Array(dayOf.length);
  for (let i = 0; i < kept.length; i++) {
    if (inRange[dayOf[i]] && ratings[i] >= rating && (!colour || colours[i] === code)) kept[i] = 1;
  }
  for (const term of terms) {
    if (!kept.includes(1)) break;
    const own = searchLines(segment.own, term);
    const contexts = searchLines(segment.contexts, term);
    const days = searchLines(segment.dayWords, term);
    for (let i = 0; i < kept.length; i++)
      kept[i] &= own[i] | contexts[contextOf[i]] | days[dayOf[i]];
  }
  return kept;
}

/**
 * Each is a year, a month or a day, so two compare as far as both are known.
 * @param {string} date
 * @param {string} [from]
 * @param {string} [to]
 * @returns {boolean}
 */
function overlapsDates(date, from = "", to = "") {
  if (!date) return !from && !to;
  return date >= from.slice(0, date.length) && date.slice(0, to.length) <= to;
}
