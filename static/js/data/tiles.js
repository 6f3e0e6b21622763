/** @typedef {[id: string, width: number, height: number, colour: number, label: string]} TileRow */

/**
 * The images' addresses follow `image_name` and `Recipe.preview_of` in photos/recipe.py.
 * @param {TileRow} row
 * @returns {Tile}
 */
function decodeTile([id, width, height, colour, label]) {
  const { thumbnail, preview, thumbnailSize } = siteManifest().images;
  const folder = (parseInt(id.slice(0, 3), 16) >> 2).toString(16).padStart(3, "0");
  const stem = `images/${folder}/${id}`;
  return {
    id,
    width,
    height,
    colour: `#${colour.toString(16).padStart(6, "0")}`,
    label,
    thumbnail: stem + thumbnail,
    preview: stem + (Math.max(width, height) <= thumbnailSize ? thumbnail : preview),
  };
}
