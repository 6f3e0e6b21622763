// Data files are scripts, because a page opened from a disk may load nothing else.

/** The link leads to nothing in this site. */
class NotFoundError extends Error {}

/** A data file did not arrive: the network is down, or the site has been rebuilt. */
class LoadError extends Error {}

const DATA_FILES_KEPT = 256;

/** @type {Map<string, Promise<any>>} The least recently used comes first. */
const dataCache = new Map();

/** @type {WeakMap<Element, unknown>} What each script passed to `photogroveData`. */
const dataDelivered = new WeakMap();

/** @param {unknown} value */
function deliverData(value) {
  if (document.currentScript) dataDelivered.set(document.currentScript, value);
}

/**
 * A file's content, without keeping it.
 * @param {string} file Its hash.
 * @returns {Promise<any>}
 */
function requestData(file) {
  Object.assign(window, { photogroveData: deliverData });
  return new Promise((resolve, reject) => {
    const address = `data/${file.slice(0, 2)}/${file}.js`;
    const script = document.createElement("script");
    // A file that is cut short, or a host's own error page, loads but delivers nothing.
    script.onload = script.onerror = () => {
      script.remove();
      if (dataDelivered.has(script)) resolve(dataDelivered.get(script));
      else reject(new LoadError(`Could not load ${address}`));
      dataDelivered.delete(script);
    };
    script.src = address;
    document.head.append(script);
  });
}

/**
 * A file's content, from the cache if it was used lately.
 * @param {string} file Its hash.
 * @returns {Promise<any>}
 */
function loadData(file) {
  let content = dataCache.get(file);
  if (!content) {
    content = requestData(file);
    content.catch(() => dataCache.delete(file));
  }
  dataCache.delete(file);
  dataCache.set(file, content);
  for (const oldest of dataCache.keys()) {
    if (dataCache.size <= DATA_FILES_KEPT) break;
    dataCache.delete(oldest);
  }
  return content;
}
