// A photo's address: the lightbox, over the view that the photo was opened from.

/** WebKit throws after 100 changes to the history in ten seconds, which a held key would make. */
const ADDRESS_PAUSE = 120;

/**
 * What the history stores with a photo's address.
 * @typedef {object} PhotoEntry
 * @property {string} behind The address of the view under the lightbox.
 * @property {number} key Names that view's place.
 * @property {boolean} openedHere Whether that view is the entry before.
 */

/**
 * @param {string} id
 * @param {() => boolean} overtaken
 */
async function routeToPhoto(id, overtaken) {
  const photo = await loadPhoto(id);
  for (const entry of entriesFor(photo)) {
    if (overtaken()) return;
    const view = await ensureView(entry.behind, entry.key, overtaken).catch((error) => {
      // The site has been rebuilt since this entry of the history was made.
      if (!(error instanceof NotFoundError)) throw error;
    });
    const position = (await view?.gallery?.photos.indexOf(photo.id)) ?? -1;
    if (view?.gallery && position >= 0) {
      return lightbox.open(view.gallery, position, overtaken, slideHandlers(entry, overtaken));
    }
  }
}

/**
 * The views that a photo could be shown over, the best first. Its album always holds it.
 * @param {Photo} photo
 * @returns {PhotoEntry[]}
 */
function entriesFor(photo) {
  const over = (/** @type {string} */ behind) => ({
    key: Math.random(),
    behind,
    openedHere: false,
  });
  const album = over(hashOf("album", photo.album.id));
  if (history.state?.behind !== undefined) return [history.state, album];
  if (!onScreen || onScreen.hash === null) return [album];
  const here = { key: onScreen.key, behind: onScreen.hash, openedHere: !lightbox.seen() };
  const { name, query } = parseRoute(here.behind);
  // A walk that began on the map stays on it.
  return [here, name === "map" ? over(hashOf("map", photo.graph, query)) : album];
}

/**
 * @param {PhotoEntry} entry
 * @param {() => boolean} overtaken
 * @returns {SlideHandlers}
 */
function slideHandlers(entry, overtaken) {
  let [rewritten, timer] = [-Infinity, 0];
  return {
    // The address follows the photo in sight, without adding to the history.
    onChange(tile) {
      showTitle(altText(tile));
      const rewrite = () => {
        rewritten = performance.now();
        if (!overtaken()) history.replaceState(entry, "", hashOf("photo", tile.id));
      };
      const wait = rewritten + ADDRESS_PAUSE - performance.now();
      clearTimeout(timer);
      if (wait > 0) timer = setTimeout(rewrite, wait);
      else rewrite();
    },
    onDismiss() {
      if (overtaken()) return;
      clearTimeout(timer);
      if (entry.openedHere) return history.back();
      history.replaceState({ key: entry.key }, "", entry.behind);
      followAddress();
    },
  };
}
