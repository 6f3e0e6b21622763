// One album, and one trip.

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
async function albumView(id) {
  const album = await loadAlbum(id);
  const { title, description, photos, position, trip } = album;
  const around = await allAlbums().slice(Math.max(0, position - 1), position + 2);
  const { scroller, gallery } = contactSheet(photos);

  /**
   * @param {number} step
   * @param {string} direction
   * @param {string} label
   */
  function stepLink(step, direction, label) {
    const other = around.find((candidate) => candidate.position === position + step);
    if (!other) return undefined;
    const name = `${label}: ${other.title}`;
    const href = hashOf("album", other.id);
    return html(
      "a",
      { class: "pill round", href, "aria-label": name, title: name },
      icon(direction),
    );
  }

  /** @type {[string, string][]} */
  const above = [[hashOf("albums"), "Albums"]];
  if (trip) above.push([hashOf("trip", trip.id), trip.title]);
  const { name, dates, count } = labelOf(album);
  const heading = pageHeading({
    title: name,
    facts: dotted(dates, count),
    description,
    above,
    actions: [stepLink(-1, "left", "Previous album"), stepLink(1, "right", "Next album")],
  });
  return scrollingView({ title, section: "albums", parts: [heading, scroller], gallery });
}

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
async function tripView(id) {
  const trip = await loadTrip(id);
  const { title, albums, photos } = trip;
  const { scroller, gallery } = contactSheet(photos);
  const { name, dates, count } = labelOf(trip);
  const heading = pageHeading({
    title: name,
    facts: dotted(dates, counted(albums.length, "album"), count),
    above: [[hashOf("albums"), "Albums"]],
  });
  const parts = [
    heading,
    coverScroller(albums, albumCover),
    html("h2", {}, "All photos"),
    scroller,
  ];
  return scrollingView({ title, section: "albums", parts, gallery });
}
