// Albums and trips are stretches of the roll. The rows are those of site/albums.py.

/** @returns {Promise<Period[]>} */
async function loadTimeline() {
  /** @type {[month: string, albums: number, photos: number, trips: [number, number][]][]} */
  const rows = await loadData(siteManifest().timeline);
  let next = 0;
  return rows.map(([date, albums, photos, trips]) => {
    const [year, month] = date.split("-").map(Number);
    const start = next;
    next += albums;
    return {
      year: year || null,
      month: month || null,
      start,
      albums,
      photos,
      trips: trips.map(([before, count]) => ({ start: start + before, albums: count })),
    };
  });
}

/** @returns {PagedList<Album>} */
function allAlbums() {
  return stretchOfAlbums(0, tableLength("albums"));
}

/**
 * @param {string} id `a` and the id of a photo, which need no longer be in the album of that name.
 * @returns {Promise<Album>}
 */
async function loadAlbum(id) {
  const place = id.startsWith("a") && (await findInRoll(id.slice(1)));
  if (!place) throw new NotFoundError(`No album ${id}`);
  return (await albumAround(place.position)).album;
}

/**
 * @param {string} id `t` and the id of a photo.
 * @returns {Promise<Trip>}
 */
async function loadTrip(id) {
  const place = id.startsWith("t") && (await findInRoll(id.slice(1)));
  const trip = place && (await albumAround(place.position)).album.trip;
  if (!trip) throw new NotFoundError(`No trip ${id}`);
  return trip;
}

/**
 * @param {number} photoPosition In the roll.
 * @returns {Promise<{album: Album, start: number}>} With the position of its first photo.
 */
async function albumAround(photoPosition) {
  const hit = await tableSeek("albums", (_key, _rows, photos) => photos > photoPosition);
  const { row, position, weightBefore } = /** @type {TableHit} */ (hit);
  return { album: decodeAlbum(row, position, weightBefore), start: weightBefore };
}

/**
 * @param {number} offset
 * @param {number} length
 * @returns {PagedList<Album>}
 */
function stretchOfAlbums(offset, length) {
  const rows = tableStretch("albums", offset, length, (row, position) => ({ row, position }));
  return {
    length,
    async slice(start, end) {
      const found = await rows.slice(start, end);
      if (found.length === 0) return [];
      const first = await tableSeek("albums", (_, count) => count > found[0].position);
      let photosBefore = first?.weightBefore ?? 0;
      return found.map(({ row, position }) => {
        const album = decodeAlbum(row, position, photosBefore);
        photosBefore += album.photos.length;
        return album;
      });
    },
  };
}

/**
 * @param {any[]} row
 * @param {number} position
 * @param {number} start Of its photos, in the roll.
 * @returns {Album}
 */
function decodeAlbum(row, position, start) {
  const [description, inTrip] = row.slice(-2);
  const trip = inTrip && decodeTrip(inTrip, position, start);
  return { ...decodeHeading(row, position, start), description, trip };
}

/**
 * @param {[any[], number, number, number]} inTrip
 * @param {number} albumPosition
 * @param {number} albumStart
 * @returns {Trip}
 */
function decodeTrip([heading, albums, albumsBefore, photosBefore], albumPosition, albumStart) {
  const position = albumPosition - albumsBefore;
  return {
    ...decodeHeading(heading, position, albumStart - photosBefore),
    albums: stretchOfAlbums(position, albums),
  };
}

/**
 * What albums and trips have in common.
 * @param {any[]} heading
 * @param {number} position
 * @param {number} start
 * @returns {Omit<Trip, "albums">}
 */
function decodeHeading([id, count, title, cover, firstDate, lastDate], position, start) {
  const photos = stretchOfRoll(start, count);
  return { id, title, cover: decodeTile(cover), firstDate, lastDate, position, photos };
}
