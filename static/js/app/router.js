// Shows what the address names. Links are plain links: the router only follows the history.
// Each entry of it gets a key, under which its place is kept.

/** @type {{hash: string | null, key: number, view: View, ready: boolean} | undefined} */
let onScreen;
/** Counts navigations, so that a slow one gives way to the next. */
let navigations = 0;

function startRouter() {
  history.scrollRestoration = "manual";
  readPlaces();
  addEventListener("popstate", followAddress);
  addEventListener("pagehide", () => {
    notePlace();
    writePlaces();
  });
  followAddress();
}

/**
 * @param {string} hash
 * @param {{replace?: boolean}} [options]
 */
function goTo(hash, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hash);
  followAddress();
}

function notePlace() {
  if (onScreen?.ready) keepPlace(onScreen.key, onScreen.view.place());
}

async function followAddress() {
  const turn = ++navigations;
  const overtaken = () => turn !== navigations;
  notePlace();
  const route = parseRoute(location.hash);
  document.body.classList.add("waiting");
  try {
    if (route.name === "photo") await routeToPhoto(route.id, overtaken);
    else await routeToView(overtaken);
  } catch (error) {
    if (!overtaken()) showProblem(error);
  }
  if (!overtaken()) document.body.classList.remove("waiting");
}

/** @param {() => boolean} overtaken */
async function routeToView(overtaken) {
  const isNew = !history.state;
  if (isNew) history.replaceState({ key: Math.random() }, "");
  const wasBehind = onScreen?.hash === location.hash;
  const lastSeen = lightbox.seen();
  const view = await ensureView(location.hash, history.state.key, overtaken);
  if (!view) return;
  showTitle(view.title);
  const closed = lightbox.close(wasBehind);
  if (!lastSeen || !view.gallery || !(wasBehind || isNew)) return;

  // Coming from a photo, show where it is.
  const position = wasBehind ? lastSeen.position : await view.gallery.photos.indexOf(lastSeen.id);
  if (position < 0 || overtaken()) return;
  const element = await view.gallery.reveal(position);
  await closed;
  if (overtaken()) return;
  element?.focus({ preventScroll: true });
  if (isNew) element?.classList.add("found");
}

/**
 * Put a view on the screen, unless it is there already.
 * @param {string} hash
 * @param {number} key
 * @param {() => boolean} overtaken
 */
async function ensureView(hash, key, overtaken) {
  if (onScreen?.hash === hash) {
    onScreen.key = key;
    return onScreen.view;
  }
  const route = parseRoute(hash);
  const view = await viewOf(route);
  if (overtaken()) return undefined;
  showInMasthead(view.section, route.query);
  await mountView(view, hash, key);
  return overtaken() ? undefined : view;
}

/**
 * @param {View} view
 * @param {string | null} hash
 * @param {number} key
 */
async function mountView(view, hash, key) {
  const byKeyboard = document.activeElement?.matches(":focus-visible") ?? false;
  const isFirst = !onScreen;
  onScreen?.view.leave?.();
  onScreen = { hash, key, view, ready: false };
  const mounted = onScreen;
  document.body.dataset.section = view.section;
  byId("main").replaceChildren(view.element);
  scrollTo(0, 0);
  await view.enter(places.get(key));
  mounted.ready = true;
  if (isFirst || onScreen !== mounted || document.activeElement === searchField()) return;
  if (!view.element.contains(document.activeElement)) byId("main").focus({ preventScroll: true });
  view.focus?.(byKeyboard);
}

/** @param {unknown} error */
function showProblem(error) {
  if (!(error instanceof NotFoundError || error instanceof LoadError)) reportError(error);
  const view = error instanceof NotFoundError ? staleLinkView() : failedLoadView();
  lightbox.close(false);
  showInMasthead(view.section, {});
  showTitle(view.title);
  mountView(view, null, 0);
}

/** @param {string} title */
function showTitle(title) {
  document.title = dotted(title, siteFacts().title);
}
