// The entry page holds the manifest, from which every data file can be reached.

/**
 * @typedef {"graphs" | "parents" | "photos" | "places" | "starts" | "aliases" | "albums"
 *   | "folders" | "subfolders" | "folderPhotos" | "search" | "homes"} TableName
 */

/**
 * @typedef {object} Manifest
 * @property {SiteFacts} facts
 * @property {ColourName[]} colourCodes
 * @property {{thumbnail: string, preview: string, thumbnailSize: number}} images
 * @property {string} timeline
 * @property {Record<TableName, [top: TableBranch, height: number]>} tables
 */

/** @type {Manifest | undefined} */
let parsedManifest;

/** @returns {Manifest} */
function siteManifest() {
  const meta = () => document.querySelector('meta[name="photogrove"]')?.getAttribute("content");
  return (parsedManifest ??= JSON.parse(meta() ?? ""));
}

/** @returns {SiteFacts} */
function siteFacts() {
  return siteManifest().facts;
}
