// What the router asks of every screen.

/**
 * @typedef {object} View
 * @property {string} title Shown before the site's own, in the browser's tab.
 * @property {"map" | "albums" | "folders" | "search" | "none"} section
 * @property {HTMLElement} element
 * @property {(place?: number[]) => void | Promise<void>} enter Called once `element` is in the
 *   page, with what `place` gave when this entry of the history was last left.
 * @property {() => number[] | undefined} place How far it is scrolled or zoomed.
 * @property {(byKeyboard: boolean) => void} [focus]
 * @property {(key: string) => boolean} [press] Whether it made use of the key.
 * @property {() => void} [leave]
 * @property {Gallery} [gallery]
 */

/**
 * The photos of a view, which the lightbox steps through.
 * @typedef {object} Gallery
 * @property {PhotoList} photos
 * @property {(position: number) => Promise<HTMLElement | undefined>} reveal Brings it into sight.
 */

/**
 * @param {Route} route Any but a photo's, which is shown over another view.
 * @returns {Promise<View>}
 */
async function viewOf({ name, id, query }) {
  const { counts, has, root } = siteFacts();
  if (!counts.photos) return noticeView("No photos", "There is nothing to see here yet.");
  if (name === "map") return mapView(id || root, query);
  if (name === "group") return groupView(id);
  if (name === "albums") return albumsView();
  if (name === "album") return albumView(id);
  if (name === "trip") return tripView(id);
  if (name === "folders" && has.names) return folderView(id);
  if (name === "search") return searchView(query);
  return staleLinkView();
}
