// The tabs and the search box.

/** Long enough to gather a burst of keys, and too short to notice. */
const TYPING_PAUSE = 40;

/** @type {string | undefined} The words that the search box has asked for and not yet been shown. */
let typedWords;

function searchField() {
  return /** @type {HTMLInputElement} */ (byId("search-words"));
}

function startMasthead() {
  byId("tab-folders").hidden = !siteFacts().has.names;
  const field = searchField();
  let timer = 0;
  field.onfocus = () => prepareSearch();
  field.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(searchTypedWords, TYPING_PAUSE);
  };
  field.onkeydown = (event) => {
    if (event.isComposing || !(event.key === "Enter" || event.key === "ArrowDown")) return;
    event.preventDefault();
    clearTimeout(timer);
    searchTypedWords();
    // This also puts a phone's keyboard away.
    byId("main").focus({ preventScroll: true });
  };
}

/** A map that shows a search goes on showing it. From anywhere else, typing leads to the results. */
function searchTypedWords() {
  const { name, id, query } = parseRoute(location.hash);
  typedWords = searchField().value;
  const next = { ...query, words: typedWords };
  if (name === "map" && asksAnything(query)) goTo(hashOf("map", id, next), { replace: true });
  else goTo(resultsHash(next), { replace: name === "search" });
}

/**
 * @param {View["section"]} section
 * @param {SearchQuery} query
 */
function showInMasthead(section, query) {
  for (const name of ["map", "albums", "folders"]) {
    byId(`tab-${name}`).setAttribute("aria-current", name === section ? "page" : "false");
  }
  byId("tab-map").setAttribute("href", hashOf("map", siteFacts().root, query));
  byId("search-filters").setAttribute("href", resultsHash(query));
  // More keys may have followed the words that are now shown.
  if (query.words !== typedWords) searchField().value = query.words ?? "";
  typedWords = undefined;
}
