// A photo's small image, wherever one is drawn.

/** Drawn larger than this, in CSS pixels, a thumbnail looks soft and the preview is used. */
const THUMBNAIL_REACH = 480;

/**
 * Width over height. Only the most extreme panoramas are cropped, to stay large enough to hit.
 * @param {Tile} tile
 */
function aspectOf(tile) {
  return clamp(tile.width / tile.height, 1 / 4, 5);
}

/**
 * @param {Tile} tile
 * @param {number} longSide As drawn.
 */
function imageFor(tile, longSide) {
  // A dense screen shows softness sooner, though not in proportion.
  return longSide * Math.sqrt(devicePixelRatio) > THUMBNAIL_REACH ? tile.preview : tile.thumbnail;
}

/** @param {Tile} tile */
function altText(tile) {
  return tile.label || "Photo";
}

/**
 * The photo's dominant colour stands in until the image arrives.
 * @param {Tile} tile
 * @param {string} [alt] Empty where the text beside it says enough.
 * @param {number} [longSide]
 */
function thumbnailOf(tile, alt = "", longSide = 0) {
  const image = html("img", { alt, draggable: "false", src: imageFor(tile, longSide) });
  image.style.backgroundColor = tile.colour;
  return image;
}

/**
 * @param {Tile} tile
 * @param {number} [longSide]
 */
function photoLink(tile, longSide) {
  const attributes = { class: "tile", href: hashOf("photo", tile.id), "data-photo": tile.id };
  return html("a", attributes, thumbnailOf(tile, altText(tile), longSide));
}
