// Where each entry of the history was scrolled to, kept across a reload.

const PLACES_KEY = `photogrove places ${location.pathname}`;
const PLACES_KEPT = 100;

/** @type {Map<number, number[] | undefined>} */
const places = new Map();

/**
 * @param {number} key
 * @param {number[] | undefined} place
 */
function keepPlace(key, place) {
  places.delete(key);
  places.set(key, place);
  if (places.size > PLACES_KEPT) places.delete([...places.keys()][0]);
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks cookies refuses storage too. A reload then starts at the top.
  }
}

function readPlaces() {
  withStorage((storage) => {
    for (const [key, place] of JSON.parse(storage.getItem(PLACES_KEY) ?? "[]")) {
      places.set(key, place ?? undefined);
    }
  });
}

function writePlaces() {
  withStorage((storage) => storage.setItem(PLACES_KEY, JSON.stringify([...places])));
}
