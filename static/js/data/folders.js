/**
 * @param {string} path
 * @returns {Promise<Folder>}
 */
async function loadFolder(path) {
  const [hit, firstInside] = await Promise.all([
    tableFind("folders", path),
    tableFind("subfolders", path),
  ]);
  if (!hit) throw new NotFoundError(`No folder ${path}`);
  const [, ownCount, count, cover, subfolders] = hit.row;
  const photos = tableStretch("folderPhotos", hit.weightBefore, ownCount, decodeTile);
  return {
    ...decodeFolderCover([path, count, cover]),
    folders: tableStretch("subfolders", firstInside?.position ?? 0, subfolders, ([, ...row]) =>
      decodeFolderCover(row),
    ),
    photos: { ...photos, indexOf: (id) => indexInFolder(photos, id) },
  };
}

/**
 * @param {any[]} row
 * @returns {FolderCover}
 */
function decodeFolderCover([path, count, cover]) {
  return { path, name: decodePath(path).name, count, cover: decodeTile(cover) };
}

/**
 * @param {string} path
 * @returns {{folder: string, name: string}}
 */
function decodePath(path) {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}

/**
 * A folder's photos are in the order of the roll, so bisection finds one.
 * @param {PagedList<Tile>} photos
 * @param {string} id
 * @returns {Promise<number>}
 */
async function indexInFolder(photos, id) {
  const wanted = await positionInRoll(id);
  let low = 0;
  let high = wanted < 0 ? 0 : photos.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const [tile] = await photos.slice(middle, middle + 1);
    const position = await positionInRoll(tile.id);
    if (position === wanted) return middle;
    if (position < wanted) low = middle + 1;
    else high = middle;
  }
  return -1;
}
