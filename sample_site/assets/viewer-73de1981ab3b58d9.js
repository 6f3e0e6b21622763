(() => {
"use strict";


async function albumView(id) {
const album = await loadAlbum(id);
const { title, description, photos, position, trip } = album;
const around = await allAlbums().slice(Math.max(0, position - 1), position + 2);
const { scroller, gallery } = contactSheet(photos);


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


const YEAR_HEADING = 64;
const TRIP_LABEL = 50;
const TRIP_BRACKET = 12;


async function albumsView() {
const { counts, has, firstDate, lastDate } = siteFacts();
const periods = await loadTimeline();
const albums = allAlbums();
const scroller = new Scroller((width) => {
const grid = coverGrid(width, albums.length);
return yearsOf(periods).flatMap((year) => {
const sections = coverSections(albums, year, grid, (row, start) =>
albumRow(row, start, grid),
);
return has.dates ? withHeading(sections, `${year.year ?? "Undated"}`) : sections;
});
});
const scrubber = periods.length > 1 && has.dates ? new Scrubber(periods, scroller) : undefined;
const facts = dotted(
counted(counts.photos, "photo"),
counted(counts.albums, "album"),
counts.trips > 0 && counted(counts.trips, "trip"),
dateSpan(firstDate.slice(0, 4), lastDate.slice(0, 4)),
);
const description = byId("main").dataset.description;
return scrollingView({
title: "Albums",
section: "albums",
parts: [pageHeading({ title: "Albums", facts, description }), scrubber?.element, scroller],
onScroll: () => scrubber?.follow(),
});
}


function yearsOf(periods) {

const years = [];
for (const { year, start, albums } of periods) {
const last = years.at(-1);
if (last?.year === year) last.end = start + albums;
else years.push({ year, start, end: start + albums });
}
return years;
}


function withHeading([first, ...rest], text) {
const draw = () => html("h2", { class: "year" }, text);
const heading = { start: first.start, height: YEAR_HEADING, draw };
const load = async () => [heading, ...(await first.load())];
return [{ ...first, height: first.height + YEAR_HEADING, load }, ...rest];
}


function albumRow(albums, start, grid) {
const above = Math.max(
...albums.map(({ trip, position }) =>
trip ? (trip.position === position ? TRIP_LABEL : TRIP_BRACKET) : 0,
),
);
function draw() {
const cells = albums.flatMap((album, column) => {
const cover = albumCover(album);
cover.style.gridArea = `2 / ${column + 1}`;
const { trip } = album;
if (!trip || trip.id === albums[column - 1]?.trip?.id) return [cover];
const span = albums.filter((other) => other.trip?.id === trip.id).length;
const bracket = tripBracket(trip, album.position, span);
bracket.style.gridArea = `1 / ${column + 1} / auto / span ${span}`;
bracket.style.height = `${above}px`;
return [bracket, cover];
});
return coverRow(grid, cells);
}
return { start, height: grid.height + above, draw };
}


function tripBracket(trip, position, span) {
const { name, dates, count } = labelOf(trip, "short");
const facts = html(
"small",
{},
dates && html("span", {}, dates),
count && html("span", {}, count),
);
const label = [icon("trip"), html("p", {}, ownWords("strong", name), facts)];
const bracket =
position === trip.position
? html("a", { class: "trip starts", href: hashOf("trip", trip.id) }, ...label)
: html("span", { class: "trip" });
bracket.classList.toggle("ends", position + span === trip.position + trip.albums.length);
return bracket;
}


function albumCover(album) {
const { name, dates, count } = labelOf(album, "short");
return coverLink(hashOf("album", album.id), album.cover, name, dotted(dates, count));
}



const LABEL_SPACING = 0.035;
const DOT_SPACING = 0.012;

class Scrubber {
#bubble = html("span", { class: "scrubber-bubble" });
#marker = html("span", { class: "scrubber-marker" });
#periods;
#scroller;

#shares;
#current = 0;

#landed = NaN;


constructor(periods, scroller) {
this.#periods = periods;
this.#scroller = scroller;
const total = allAlbums().length;
this.#shares = periods.map(({ start }, index) => (start / total + index / periods.length) / 2);
const attributes = {
class: "scrubber",
role: "slider",
tabindex: "0",
"aria-label": "Jump to a month",
"aria-orientation": "vertical",
"aria-valuemin": "0",
"aria-valuemax": `${periods.length - 1}`,
};
const element = html("div", attributes, ...this.#ticks(), this.#marker, this.#bubble);
this.element = element;
element.onpointerdown = (event) => {
element.setPointerCapture(event.pointerId);
this.#jump(this.#periodAt(event));
};
element.onpointermove = (event) => {
const index = this.#periodAt(event);
if (element.hasPointerCapture(event.pointerId) && index !== this.#current) this.#jump(index);
else this.#name(index);
};
element.onkeydown = (event) => {
const [right, down] = ARROWS[event.key] ?? [0, 0];
const step = { Home: -Infinity, End: Infinity }[event.key] ?? right + down;
if (!step) return;
event.preventDefault();
this.#jump(clamp(this.#current + step, 0, periods.length - 1));
};
this.#mark(0);
}


follow() {
const place = this.#scroller.place();
if (Math.abs(place - this.#landed) < 0.1) return;
this.#mark(this.#periods.findLastIndex(({ start }) => start <= place));
}


#ticks() {
const oneYear = new Set(this.#periods.map(({ year }) => year)).size === 1;
let [lastText, lastLabel, lastTick] = ["", -1, -1];
return this.#periods.map(({ year, month }, index) => {
const text = oneYear && month ? monthName(month, "short") : `${year ?? "–"}`;
const share = this.#shares[index];
const isLabel = text !== lastText && share - lastLabel >= LABEL_SPACING;
lastText = text;
if (!isLabel && (share - lastTick < DOT_SPACING || share - lastLabel < 2 * DOT_SPACING))
return false;
if (isLabel) lastLabel = share;
lastTick = share;
const tick = html(
"span",
{ class: `scrubber-${isLabel ? "label" : "dot"}` },
isLabel && text,
);
tick.style.top = `${share * 100}%`;
return tick;
});
}


#periodAt({ clientY }) {
const { y, height } = this.element.getBoundingClientRect();
const pointed = Math.max(0, clientY + 8 - y) / height;
return this.#shares.findLastIndex((share) => share <= pointed);
}


async #jump(index) {
this.#mark(index);
try {
const { top } = await this.#scroller.locate(this.#periods[index].start);
if (index !== this.#current || !this.element.isConnected) return;
scrollBy(0, top - mastheadHeight());
this.#landed = this.#scroller.place();
} catch (error) {
showProblem(error);
}
}


#mark(index) {
this.#current = index;
this.#name(index);
this.#marker.style.top = this.#bubble.style.top;
this.element.setAttribute("aria-valuenow", `${index}`);
this.element.setAttribute("aria-valuetext", this.#bubble.textContent);
}


#name(index) {
const { year, month } = this.#periods[index];
this.#bubble.textContent = `${month ? `${monthName(month)} ` : ""}${year ?? "Undated"}`;
this.#bubble.style.top = `${this.#shares[index] * 100}%`;
}
}


function startKeyboard() {
const help =  (byId("help"));
byId("help-open").onclick = () => help.showModal();
byId("help-close").onclick = () => help.close();
help.onclick = ({ target, clientX: x, clientY: y }) => {
const outside = !overlap(help.getBoundingClientRect(), { x, y, width: 1, height: 1 });
if (target === help && outside) help.close();
};


const everywhere = {
"/": () => searchField().focus(),
m: () => byId("tab-map").click(),
a: () => byId("tab-albums").click(),
};


function press(key) {
if (key === "?") {
help.showModal();
return true;
}
if (lightbox.seen()) return lightbox.press(key);
everywhere[key]?.();
return key in everywhere || onScreen?.view.press?.(key);
}

addEventListener("keydown", (event) => {
const typing =  (event.target).matches("input, select, textarea");
const chord = event.ctrlKey || event.metaKey || event.altKey;
if (typing || chord || help.open || event.defaultPrevented) return;
if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
});
}



const TYPING_PAUSE = 40;


let typedWords;

function searchField() {
return  (byId("search-words"));
}

function startMasthead() {
byId("tab-folders").hidden = !siteFacts().has.names;
const field = searchField();
let timer = 0;
field.onfocus = () => prepareSearch();
field.oninput = () => {
clearTimeout(timer);
timer = setTimeout(searchTypedWords, TYPING_PAUSE);
};
field.onkeydown = (event) => {
if (event.isComposing || !(event.key === "Enter" || event.key === "ArrowDown")) return;
event.preventDefault();
clearTimeout(timer);
searchTypedWords();
byId("main").focus({ preventScroll: true });
};
}


function searchTypedWords() {
const { name, id, query } = parseRoute(location.hash);
typedWords = searchField().value;
const next = { ...query, words: typedWords };
if (name === "map" && asksAnything(query)) goTo(hashOf("map", id, next), { replace: true });
else goTo(resultsHash(next), { replace: name === "search" });
}


function showInMasthead(section, query) {
for (const name of ["map", "albums", "folders"]) {
byId(`tab-${name}`).setAttribute("aria-current", name === section ? "page" : "false");
}
byId("tab-map").setAttribute("href", hashOf("map", siteFacts().root, query));
byId("search-filters").setAttribute("href", resultsHash(query));
if (query.words !== typedWords) searchField().value = query.words ?? "";
typedWords = undefined;
}



function noticeView(title, text, ...actions) {
const element = html(
"div",
{ class: "notice" },
html("h1", {}, title),
html("p", {}, text),
html("div", { class: "actions" }, ...actions),
);
return { title, section: "none", element, enter: () => announce(title), place: () => undefined };
}

function staleLinkView() {
return noticeView(
"This link leads nowhere now",
"What it pointed to was not found. It may have moved or been removed when the site was updated.",
pillLink(hashOf("map"), "map", "Open the map"),
pillLink(hashOf("albums"), "albums", "See the albums"),
);
}

function failedLoadView() {
const reload = html("button", { class: "pill", type: "button" }, "Reload");
reload.onclick = () => location.reload();
return noticeView(
"Part of the site did not load",
"The connection may have dropped, or the site may just have been updated. If this is a copy, check that all its folders were copied.",
reload,
);
}



const ADDRESS_PAUSE = 120;




async function routeToPhoto(id, overtaken) {
const photo = await loadPhoto(id);
for (const entry of entriesFor(photo)) {
if (overtaken()) return;
const view = await ensureView(entry.behind, entry.key, overtaken).catch((error) => {
if (!(error instanceof NotFoundError)) throw error;
});
const position = (await view?.gallery?.photos.indexOf(photo.id)) ?? -1;
if (view?.gallery && position >= 0) {
return lightbox.open(view.gallery, position, overtaken, slideHandlers(entry, overtaken));
}
}
}


function entriesFor(photo) {
const over = ( behind) => ({
key: Math.random(),
behind,
openedHere: false,
});
const album = over(hashOf("album", photo.album.id));
if (history.state?.behind !== undefined) return [history.state, album];
if (!onScreen || onScreen.hash === null) return [album];
const here = { key: onScreen.key, behind: onScreen.hash, openedHere: !lightbox.seen() };
const { name, query } = parseRoute(here.behind);
return [here, name === "map" ? over(hashOf("map", photo.graph, query)) : album];
}


function slideHandlers(entry, overtaken) {
let [rewritten, timer] = [-Infinity, 0];
return {
onChange(tile) {
showTitle(altText(tile));
const rewrite = () => {
rewritten = performance.now();
if (!overtaken()) history.replaceState(entry, "", hashOf("photo", tile.id));
};
const wait = rewritten + ADDRESS_PAUSE - performance.now();
clearTimeout(timer);
if (wait > 0) timer = setTimeout(rewrite, wait);
else rewrite();
},
onDismiss() {
if (overtaken()) return;
clearTimeout(timer);
if (entry.openedHere) return history.back();
history.replaceState({ key: entry.key }, "", entry.behind);
followAddress();
},
};
}


const PLACES_KEY = `photogrove places ${location.pathname}`;
const PLACES_KEPT = 100;


const places = new Map();


function keepPlace(key, place) {
places.delete(key);
places.set(key, place);
if (places.size > PLACES_KEPT) places.delete([...places.keys()][0]);
}


function withStorage(use) {
try {
use(sessionStorage);
} catch {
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



let onScreen;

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

const position = wasBehind ? lastSeen.position : await view.gallery.photos.indexOf(lastSeen.id);
if (position < 0 || overtaken()) return;
const element = await view.gallery.reveal(position);
await closed;
if (overtaken()) return;
element?.focus({ preventScroll: true });
if (isNew) element?.classList.add("found");
}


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


function showProblem(error) {
if (!(error instanceof NotFoundError || error instanceof LoadError)) reportError(error);
const view = error instanceof NotFoundError ? staleLinkView() : failedLoadView();
lightbox.close(false);
showInMasthead(view.section, {});
showTitle(view.title);
mountView(view, null, 0);
}


function showTitle(title) {
document.title = dotted(title, siteFacts().title);
}





function parseRoute(hash) {
const [, name, path, parameters] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
const given = new URLSearchParams(parameters);
const id = new URLSearchParams(`id=${path.replace(/[&+]/g, encodeURIComponent)}`).get("id") ?? "";
const date = ( key) => {
const text = given.get(key) ?? "";
return /^\d{4}(-\d\d){0,2}$/.test(text) && !isNaN(Date.parse(text)) ? text : undefined;
};
const query = {
words: name === "search" ? id : (given.get("words") ?? ""),
from: date("from"),
to: date("to"),
rating: Number(given.get("rating")) || undefined,
colour: siteFacts().colours.find((colour) => colour === given.get("colour")),
};
return { name: name || siteFacts().start, id, query };
}


function hashOf(name, id = "", query = {}) {
const path = id && `/${id.split("/").map(encodeURIComponent).join("/")}`;
const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
return `#/${name}${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}


function resultsHash({ words, ...filters }) {
return hashOf("search", words, filters);
}


function asksAnything({ words, ...filters }) {
return Boolean(words?.trim()) || Object.values(filters).some(Boolean);
}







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





const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };


function clamp(value, least, most) {
return Math.max(least, Math.min(most, value));
}


function centreOf(box) {
return [box.x + box.width / 2, box.y + box.height / 2];
}


function overlap(a, b) {
const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
return Math.max(0, width) * Math.max(0, height);
}


function setBox({ style }, box) {
style.left = `${box.x}px`;
style.top = `${box.y}px`;
style.width = `${box.width}px`;
style.height = `${box.height}px`;
}


function cheapest(items, costOf) {
let [best, least] = [-1, Infinity];
items.forEach((item, position) => {
const cost = costOf(item);
if (cost < least) [best, least] = [position, cost];
});
return best;
}


function boxToward(boxes, from, [right, down]) {
const [fromX, fromY] = centreOf(from);
return cheapest(boxes, (box) => {
const [x, y] = centreOf(box);
const ahead = (x - fromX) * right + (y - fromY) * down;
const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
return ahead > 1 + aside / 4 ? ahead + 2 * aside : Infinity;
});
}


function boxAround(x, y, width, height) {
return { x: x - width / 2, y: y - height / 2, width, height };
}


function boundsOf(boxes) {
let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
for (const { x, y, width, height } of boxes) {
[left, top] = [Math.min(left, x), Math.min(top, y)];
[right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
}
return { x: left, y: top, width: right - left, height: bottom - top };
}





function html(tag, attributes = {}, ...children) {
return filled(document.createElement(tag), attributes, children);
}


function svg(tag, attributes = {}, ...children) {
return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}


function filled(element, attributes, children) {
for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
for (const child of children) if (child) element.append(child);
return element;
}


function ownWords(tag, text, attributes) {
return html(tag, { ...attributes, dir: "auto" }, text);
}


function byId(id) {
return  (document.getElementById(id));
}


function icon(name) {
return svg(
"svg",
{ class: "icon", "aria-hidden": "true" },
svg("use", { href: `#icon-${name}` }),
);
}


function iconButton(name, label, action) {
const attributes = { class: "icon-button", type: "button", "aria-label": label, title: label };
const button = html("button", attributes, icon(name));
button.onclick = action;
return button;
}


function pillLink(href, name, label) {
return html("a", { class: "pill", href }, icon(name), html("span", {}, label));
}


function announce(text) {
byId("announcer").textContent = text;
}


function motion(milliseconds) {
return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
}


function isNarrow() {
return matchMedia("(max-width: 700px)").matches;
}



const THUMBNAIL_REACH = 480;


function aspectOf(tile) {
return clamp(tile.width / tile.height, 1 / 4, 5);
}


function imageFor(tile, longSide) {
return longSide * Math.sqrt(devicePixelRatio) > THUMBNAIL_REACH ? tile.preview : tile.thumbnail;
}


function altText(tile) {
return tile.label || "Photo";
}


function thumbnailOf(tile, alt = "", longSide = 0) {
const image = html("img", { alt, draggable: "false", src: imageFor(tile, longSide) });
image.style.backgroundColor = tile.colour;
return image;
}


function photoLink(tile, longSide) {
const attributes = { class: "tile", href: hashOf("photo", tile.id), "data-photo": tile.id };
return html("a", attributes, thumbnailOf(tile, altText(tile), longSide));
}


const LOCALE = "en-GB";
const NUMBERS = new Intl.NumberFormat(LOCALE);


const dateFormats = new Map();


function counted(count, noun, plural = `${noun}s`) {
return `${NUMBERS.format(count)} ${count === 1 ? noun : plural}`;
}


function dotted(...parts) {
return parts.filter(Boolean).join(" · ");
}


function dateFormat(options) {
const key = JSON.stringify(options);
const format =
dateFormats.get(key) ?? new Intl.DateTimeFormat(LOCALE, { ...options, timeZone: "UTC" });
dateFormats.set(key, format);
return format;
}


function monthName(month, length = "long") {
return dateFormat({ month: length }).format(Date.UTC(2000, month - 1));
}


function dateSpan(first, last, month = "long") {
const known = Math.min(first.length, last.length, "1958-07-21".length);
if (!known) return "";
const format = dateFormat({
year: "numeric",
month: known > "1958".length ? month : undefined,
day: known > "1958-07".length ? "numeric" : undefined,
});
return format.formatRange(new Date(first.slice(0, known)), new Date(last.slice(0, known)));
}


function dateAndTime(taken) {
return [dateSpan(taken, taken), taken.slice(11, 16)].filter(Boolean).join(", ");
}


function labelOf({ title, firstDate, lastDate, photos }, month) {
const bare = ( text) => text.replace(/[\s–-]/g, "");
const when = bare(dateSpan(firstDate, lastDate));
const [, head, tail] = /^(.+), (.+)$/.exec(title) ?? [];
const name = tail && bare(tail) === when ? head : title;
const count = counted(photos.length, "photo");
return {
name,
dates: bare(name).includes(when) ? "" : dateSpan(firstDate, lastDate, month),
count: name === count ? "" : count,
};
}



async function loadTimeline() {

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


function allAlbums() {
return stretchOfAlbums(0, tableLength("albums"));
}


async function loadAlbum(id) {
const place = id.startsWith("a") && (await findInRoll(id.slice(1)));
if (!place) throw new NotFoundError(`No album ${id}`);
return (await albumAround(place.position)).album;
}


async function loadTrip(id) {
const place = id.startsWith("t") && (await findInRoll(id.slice(1)));
const trip = place && (await albumAround(place.position)).album.trip;
if (!trip) throw new NotFoundError(`No trip ${id}`);
return trip;
}


async function albumAround(photoPosition) {
const hit = await tableSeek("albums", (_key, _rows, photos) => photos > photoPosition);
const { row, position, weightBefore } =  (hit);
return { album: decodeAlbum(row, position, weightBefore), start: weightBefore };
}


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


function decodeAlbum(row, position, start) {
const [description, inTrip] = row.slice(-2);
const trip = inTrip && decodeTrip(inTrip, position, start);
return { ...decodeHeading(row, position, start), description, trip };
}


function decodeTrip([heading, albums, albumsBefore, photosBefore], albumPosition, albumStart) {
const position = albumPosition - albumsBefore;
return {
...decodeHeading(heading, position, albumStart - photosBefore),
albums: stretchOfAlbums(position, albums),
};
}


function decodeHeading([id, count, title, cover, firstDate, lastDate], position, start) {
const photos = stretchOfRoll(start, count);
return { id, title, cover: decodeTile(cover), firstDate, lastDate, position, photos };
}



class NotFoundError extends Error {}


class LoadError extends Error {}

const DATA_FILES_KEPT = 256;


const dataCache = new Map();


const dataDelivered = new WeakMap();


function deliverData(value) {
if (document.currentScript) dataDelivered.set(document.currentScript, value);
}


function requestData(file) {
Object.assign(window, { photogroveData: deliverData });
return new Promise((resolve, reject) => {
const address = `data/${file.slice(0, 2)}/${file}.js`;
const script = document.createElement("script");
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


function decodeFolderCover([path, count, cover]) {
return { path, name: decodePath(path).name, count, cover: decodeTile(cover) };
}


function decodePath(path) {
const slash = path.lastIndexOf("/");
return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}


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




const decodedGraphs = new WeakMap();


async function findGraph(id) {
const hit = await tableFind("graphs", id);
if (!hit) throw new NotFoundError(`No graph ${id}`);
return hit.row;
}


async function loadGraph(id) {
const [, , file] = await findGraph(id);
const content = await loadData(file);
const graph = decodedGraphs.get(content) ?? decodeGraph(content);
decodedGraphs.set(content, graph);
return graph;
}


function decodeGraph([id, kind, rows, edges]) {
const nodes = rows.map(([child, count, x, y, size, tiles]) => ({
id: child ?? tiles[0][0],
count,
representatives: tiles.map(decodeTile),
child,
stack: kind === "leaf" && child !== null,
x,
y,
size,
}));
return { id, kind, count: nodes.reduce((sum, node) => sum + node.count, 0), nodes, edges };
}


async function loadTrail(id) {
const [, parent] = await findGraph(id);
if (parent === null) return [];
const [above, graph] = await Promise.all([loadTrail(parent), loadGraph(parent)]);
const node =  (graph.nodes.find(({ child }) => child === id));
return [...above, { graph, node }];
}


async function loadGroupPhotos(id) {
return {
length: (await loadGraph(id)).count,
slice: (start, end) => tilesUnder(id, start, end),
indexOf: (photoId) => indexUnder(id, photoId),
};
}


async function tilesUnder(id, start, end) {
const parts = [];
for (const { child, count, representatives } of (await loadGraph(id)).nodes) {
if (Math.max(start, 0) < Math.min(end, count)) {
parts.push(child ? tilesUnder(child, start, end) : representatives);
}
start -= count;
end -= count;
}
return (await Promise.all(parts)).flat();
}


async function indexUnder(id, photoId) {
const place = await findInRoll(photoId);
let index = 0;
let nodeId = place?.record[0][0];

let graphId = place?.graph;
while (graphId) {
for (const node of (await loadGraph(graphId)).nodes) {
if (node.id === nodeId) break;
index += node.count;
}
if (graphId === id) return index;
[nodeId, graphId] = await findGraph(graphId);
}
return -1;
}







let parsedManifest;


function siteManifest() {
const meta = () => document.querySelector('meta[name="photogrove"]')?.getAttribute("content");
return (parsedManifest ??= JSON.parse(meta() ?? ""));
}


function siteFacts() {
return siteManifest().facts;
}


async function loadPhoto(id) {
const place = await findInRoll(id);
if (!place) throw new NotFoundError(`No photo ${id}`);
const { album, start } = await albumAround(place.position);
const [tile, paths = [], taken = "", camera = "", exposure = "", lens = "", ...rest] =
place.record;
const [rating = null, caption = "", title = "", credit = "", keywords = [], fields = []] = rest;
return {
...decodeTile(tile),
files: paths.map(decodePath),
taken,
title,
caption,
credit,
camera,
lens,
exposure,
keywords,
rating,
fields,
graph: place.graph,
album,
albumPosition: place.position - start,
};
}


async function loadNeighbours(photo) {
const graph = await loadGraph(photo.graph);
const own = graph.nodes.findIndex((node) => node.id === photo.id);
const near = tilesJoinedTo(graph, own);
let [, leafId] = await findGraph(graph.id);
let entry = own;
if (graph.kind === "cluster" && leafId) {
const leaf = await loadGraph(leafId);
entry = leaf.nodes.findIndex((node) => node.child === graph.id);
near.push(...tilesJoinedTo(leaf, entry));
} else {
leafId = graph.id;
}
const [, , , elsewhereFile] = await findGraph(leafId);
return { near, elsewhere: (await loadData(elsewhereFile))[entry].map(decodeTile) };
}


function tilesJoinedTo({ nodes, edges }, position) {
const own = nodes[position];
const distance = ( { x, y }) => (x - own.x) ** 2 + (y - own.y) ** 2;
return edges
.filter((edge) => edge.includes(position))
.map(([a, b]) => nodes[a === position ? b : a])
.sort((a, b) => distance(a) - distance(b))
.map((node) => node.representatives[0]);
}





async function findInRoll(id) {
const place = await tableFind("places", id);
if (!place) {
const alias = await tableFind("aliases", id);
return alias && findInRoll(alias.row[1]);
}
const [, page, graph] = place.row;
const start = (await tableFind("starts", page))?.row[1];
const records = (await tableSeek("photos", (_, rows) => rows > start))?.page ?? [];
const offset = records.findIndex(([tile]) => tile[0] === id);
return { position: start + offset, record: records[offset], graph: `g${graph}` };
}


async function positionInRoll(id) {
return (await findInRoll(id))?.position ?? -1;
}


function stretchOfRoll(start, length) {
return {
...tableStretch("photos", start, length, ([tile]) => decodeTile(tile)),
async indexOf(id) {
const index = (await positionInRoll(id)) - start;
return index >= 0 && index < length ? index : -1;
},
};
}


function selectionOfRoll(positions) {
return {
length: positions.length,
async slice(start, end) {
const wanted = Array.from(positions.subarray(Math.max(start, 0), Math.max(end, 0)));
const found = await Promise.all(wanted.map((at) => tableSlice("photos", at, at + 1)));
return found.map(([[tile]]) => decodeTile(tile));
},
indexOf: async (id) => positions.indexOf(await positionInRoll(id)),
};
}



const loadSearchHomes = loadOnce(async () => {
const graphs = new Uint32Array(tableLength("photos"));
const nodes = new Uint32Array(graphs.length);
let start = 0;
for (const homes of await Promise.all((await tableWhole("homes")).map(requestData))) {
graphs.set(homes[0], start);
nodes.set(homes[1], start);
start += homes[0].length;
}
return { graphs, nodes };
});

const loadGraphParents = loadOnce(async () => {

const rows = await tableWhole("parents");
return new Map(rows);
});


async function countUnder(graph, positions) {
const [homes, parents] = await Promise.all([loadSearchHomes(), loadGraphParents()]);
const counts = graph.nodes.map(() => 0);
const ownNumber = Number(graph.id.slice(1));

const inOthers = new Map();
for (const position of positions) {
const number = homes.graphs[position];
if (number === ownNumber) counts[homes.nodes[position]]++;
else inOthers.set(number, (inOthers.get(number) ?? 0) + 1);
}
const nodeOf = new Map(graph.nodes.map(({ id }, position) => [id, position]));
for (const [number, matches] of inOthers) {

let id = `g${number}`;
while (id && !nodeOf.has(id)) id = parents.get(id);
const node = nodeOf.get(id ?? "");
if (node !== undefined) counts[node] += matches;
}
return counts;
}




const SEARCH_MONTHS = [
...["january", "february", "march", "april", "may", "june"],
...["july", "august", "september", "october", "november", "december"],
];


const FOLDED_LETTERS = {
...{ ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l" },
...{ đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" },
};


const FOLDED_MARKS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\ufe0e-\ufe0f]|\u00ad/g;


const SEARCH_UNSPACED =
/[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;


function foldText(text) {
const special = new RegExp(`[${Object.keys(FOLDED_LETTERS).join("")}]`, "g");
return text
.normalize("NFKD")
.toLowerCase()
.replace(FOLDED_MARKS, "")
.replace(special, (letter) => FOLDED_LETTERS[letter]);
}


function foldLines(lines) {
const text = `${foldText(lines)}\n`;
const ends = [];
for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) ends.push(end);
return { text, ends: Uint32Array.from(ends) };
}


function searchableDate(date) {
const [, month, day] = date.split("-").map(Number);
return [date, day, SEARCH_MONTHS[month - 1]].filter(Boolean).join(" ");
}


function tieDaysToMonths(words) {

const tie = (whole, day, month) =>
SEARCH_MONTHS.some((name) => name.startsWith(month)) ? `${day}-${month}` : whole;
return words
.replace(/(^|\s)0?(\d\d?)(?:st|nd|rd|th|\.)?\s+([a-z]{3,})/g, (whole, space, day, month) =>
tie(whole, space + day, month),
)
.replace(
/(^|\s)([a-z]{3,})\.?\s+0?(\d\d?)(?:st|nd|rd|th|(?=[\s,]))/g,
(whole, space, month, day) => tie(whole, space + day, month),
);
}


function searchTerms(words) {
const typed = tieDaysToMonths(foldText(words)).match(/\S+/g) ?? [];
return [...new Set(typed)].map((word) => {
const pieces = word.match(/[\p{L}\p{M}\p{N}\p{S}]+/gu) ?? [word];
const escaped = pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
return {
pattern: new RegExp(escaped.join("[^\\p{L}\\p{M}\\p{N}\\p{S}\\n]*"), "gu"),
startsWith: characterKind(pieces[0][0]),
};
});
}




function characterKind(character) {
if (character >= "a" && character <= "z") return "letter";
if (character >= "0" && character <= "9") return "digit";
if (character < "\u0080" || SEARCH_UNSPACED.test(character)) return "other";
return /[\p{L}\p{M}]/u.test(character) ? "letter" : "other";
}


function searchLines({ text, ends }, { pattern, startsWith }) {
const found = new Uint8Array(ends.length);
let line = 0;
pattern.lastIndex = 0;
for (let match; (match = pattern.exec(text));) {
const { index } = match;
if (startsWith !== "other" && characterKind(text.charAt(index - 1)) === startsWith) {
pattern.lastIndex = index + 1;
continue;
}
while (ends[line] < index) line++;
found[line] = 1;
pattern.lastIndex = ends[line];
}
return found;
}





function loadOnce(load) {

let result;
return () =>
(result ??= load().catch((error) => {
result = undefined;
throw error;
}));
}

const loadSearchSegments = loadOnce(async () => {
const files = await tableWhole("search");
return Promise.all(files.map((file) => requestData(file).then(decodeSegment)));
});


function decodeSegment({ own, contexts, contextOf, days, dayOf, ratings, colours }) {
return {
own: foldLines(own),
contexts: foldLines(contexts),
contextOf: decodeColumn(contextOf),
days,
dayWords: foldLines(days.map(searchableDate).join("\n")),
dayOf: decodeColumn(dayOf),
ratings: decodeColumn(ratings),
colours: decodeColumn(colours),
};
}


function decodeColumn(text) {
const numbers = new Uint16Array(text.length);
for (let i = 0; i < text.length; i++) numbers[i] = text.charCodeAt(i) - 48;
return numbers;
}

function prepareSearch() {
loadSearchSegments().catch(() => {}); // The search itself tries again, and reports a failure.
}


async function searchPhotos(query) {
const terms = searchTerms(query.words ?? "");
const found = new Uint32Array(tableLength("photos"));
let total = 0;
let start = 0;
for (const segment of await loadSearchSegments()) {
const kept = searchSegment(segment, terms, query);
for (let i = 0; i < kept.length; i++) if (kept[i]) found[total++] = start + i;
start += kept.length;
}
const positions = found.slice(0, total);
return { photos: selectionOfRoll(positions), countsIn: (graph) => countUnder(graph, positions) };
}


function searchSegment(segment, terms, { from, to, rating = 0, colour }) {
const { contextOf, dayOf, ratings, colours } = segment;
const inRange = segment.days.map((day) => overlapsDates(day, from, to));
const code = colour ? siteManifest().colourCodes.indexOf(colour) : 0;
const kept = new Uint8Array(dayOf.length);
for (let i = 0; i < kept.length; i++) {
if (inRange[dayOf[i]] && ratings[i] >= rating && (!colour || colours[i] === code)) kept[i] = 1;
}
for (const term of terms) {
if (!kept.includes(1)) break;
const own = searchLines(segment.own, term);
const contexts = searchLines(segment.contexts, term);
const days = searchLines(segment.dayWords, term);
for (let i = 0; i < kept.length; i++)
kept[i] &= own[i] | contexts[contextOf[i]] | days[dayOf[i]];
}
return kept;
}


function overlapsDates(date, from = "", to = "") {
if (!date) return !from && !to;
return date >= from.slice(0, date.length) && date.slice(0, to.length) <= to;
}







function tableLength(name) {
return siteManifest().tables[name][0][1];
}


function tableSlice(name, start, end) {

const collect = async ([file], height, offset) => {
const entries = await loadData(file);
if (height === 0) return entries.slice(Math.max(start - offset, 0), end - offset);
const parts = [];
for (const branch of entries) {
const after = offset + branch[1];
if (offset < end && after > start) parts.push(collect(branch, height - 1, offset));
offset = after;
}
return (await Promise.all(parts)).flat();
};
return start < end ? collect(...siteManifest().tables[name], 0) : Promise.resolve([]);
}


function tableWhole(name) {
return tableSlice(name, 0, tableLength(name));
}


async function tableSeek(name, reaches) {
const [top, height] = siteManifest().tables[name];
const weighted = top[2] > 0;
let entries = top[1] > 0 ? [top] : [];
let position = 0;
let weightBefore = 0;

const stopsAt = (key, rows, weight) => {
if (reaches(key, position + rows, weightBefore + weight)) return true;
position += rows;
weightBefore += weight;
return false;
};
for (let level = height; level >= 0; level--) {
const branch = entries.find(([, rows, weight, key]) => stopsAt(key, rows, weight));
if (!branch) return undefined;
entries = await loadData(branch[0]);
}
const row = entries.find(([key, weight]) => stopsAt(key, 1, weighted ? weight : 0));
return { row, position, weightBefore, page: entries };
}


async function tableFind(name, key) {
const hit = await tableSeek(name, (other) => other >= key);
return hit?.row[0] === key ? hit : undefined;
}


function tableStretch(name, offset, length, decode) {
return {
length,
async slice(start, end) {
const first = offset + Math.max(start, 0);
const rows = await tableSlice(name, first, offset + Math.min(end, length));
return rows.map((row, i) => decode(row, first + i));
},
};
}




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








































async function folderView(path) {
const { name, count, folders, photos } = await loadFolder(path);
const title = path ? name : "Folders";
const steps = path ? path.split("/") : [];
const total = path ? count : siteFacts().counts.photos;
const heading = pageHeading({
title,
facts: dotted(folders.length > 0 && counted(folders.length, "folder"), counted(total, "photo")),
above: steps.map((_, depth) => [
hashOf("folders", steps.slice(0, depth).join("/")),
steps[depth - 1] ?? "Folders",
]),
});
const covers = coverScroller(folders, (folder) =>
coverLink(
hashOf("folders", folder.path),
folder.cover,
folder.name,
counted(folder.count, "photo"),
),
);
const { scroller, gallery } = contactSheet(photos);
return scrollingView({ title, section: "folders", parts: [heading, covers, scroller], gallery });
}



function mapBar({ graph, trail, query, matches }, camera) {
const steps = branchingSteps(trail);
const parent = steps.at(-1);
const hint = trail.at(-1)?.node.stack ? stackHint(graph) : !parent && mapHint(graph);
const sheet = pillLink(hashOf("group", graph.id), "sheet", "Contact sheet");
sheet.classList.add("sheet-link");
return html(
"div",
{ class: "map-bar" },
breadcrumb(graph, steps, query),
matches ? matchSummary(graph, query, matches) : hint,
parent && parentOverview(parent, query),
html(
"div",
{ class: "zoom" },
iconButton("minus", "Zoom out", () => camera().zoomBy(1 / ZOOM_STEP)),
iconButton("plus", "Zoom in", () => camera().zoomBy(ZOOM_STEP)),
iconButton("frame", "Fit the window", () => camera().showWhole()),
),
sheet,
);
}


function branchingSteps(trail) {
return trail.filter(({ graph }) => graph.nodes.length > 1);
}


function mapHint({ nodes }) {
const verb = matchMedia("(hover: none)").matches
? "Tap a group, or hold it to peek."
: "Open a group to look closer.";
return html(
"p",
{ class: "hint" },
"A map of likeness, not of places: similar photos lie together.",
nodes.some(({ child }) => child) && html("span", {}, ` ${verb}`),
);
}


function stackHint({ nodes }) {
return html(
"p",
{ class: "hint" },
"A stack: these photos are nearly the same.",
nodes.length > DRAWN_WHOLE && html("span", {}, " Drag to see more."),
);
}


function breadcrumb(graph, steps, query) {
const levels = [...steps.map((step) => step.graph), graph];
const crumbs = levels.map(({ id, count }, depth) => {
const node = steps[depth - 1]?.node;
const isHere = depth === steps.length;
const attributes = {
href: hashOf("map", id, query),
"aria-current": isHere ? "page" : "false",
};
const text = node ? counted(count, "photo") : "All photos";
const picture = node ? thumbnailOf(node.representatives[0]) : icon("map");
const link = html("a", attributes, picture, html("span", {}, text));
const total = !node && isHere && html("small", {}, NUMBERS.format(count));
return html("li", {}, node && icon("right"), link, total);
});
return html("nav", { class: "trail", "aria-label": "Breadcrumb" }, html("ol", {}, ...crumbs));
}


function parentOverview({ graph, node }, query) {
const upright = innerHeight > innerWidth;
const shapes = shapesOf(graph.nodes, upright);
const bounds = boundsOf(shapes);
const pictures = graph.nodes.map((each, position) => {
const { x, y, width, height } = shapes[position];
const picture = thumbnailOf(each.representatives[0]);
picture.classList.toggle("here", each.id === node.id);
const share = ( part,  all) =>
`${(100 * part) / all}%`;
Object.assign(picture.style, {
left: share(x - bounds.x, bounds.width),
top: share(y - bounds.y, bounds.height),
width: share(width, bounds.width),
height: share(height, bounds.height),
});
return picture;
});
const miniature = html("span", {}, ...pictures);
miniature.style.setProperty("--aspect", `${bounds.width / bounds.height}`);
const label = "Go up one level";
const href = hashOf("map", graph.id, query);
return html("a", { class: "overview", href, "aria-label": label, title: label }, miniature);
}


function matchSummary(graph, query, matches) {
const text = `${counted(
matches.reduce((sum, each) => sum + each, 0),
"match",
"matches",
)} here`;
announce(text);
const clear = {
class: "icon-button",
href: hashOf("map", graph.id),
"aria-label": "Clear the search",
};
return html(
"p",
{ class: "matches" },
html("strong", {}, text),
html("span", {}, filtersInWords(query)),
html("a", { class: "text-link", href: resultsHash(query) }, "All results"),
html("a", clear, icon("close")),
);
}



const SMALLEST_NODE = 34;
const CAMERA_GLIDE = 260;

class Camera {
#zoom;
#surface;
#frame;


constructor(surface, frame, { onMove, onRest, onZoom }) {
const [width, height] = [surface.clientWidth, surface.clientHeight];
this.width = width;
this.height = height;
this.transform = d3.zoomIdentity;
this.#frame = frame;
this.#surface = d3.select(surface);
const readable = Math.min(0.7, SMALLEST_NODE / frame.side);
this.whole = clamp(Math.min(width / frame.width, height / frame.height), readable * 1.15, 1);
this.least = Math.max(this.whole * 0.5, readable);
const most = Math.max(3, Math.max(width, height) / frame.side);
const [slackX, slackY] = [width * 0.6, height * 0.6];

this.#zoom =  (d3.zoom())
.extent([
[0, 0],
[width, height],
])
.scaleExtent([this.least, most])
.translateExtent([
[-slackX, -slackY],
[frame.width + slackX, frame.height + slackY],
])
.clickDistance(5)
.touchable(true)
.on("zoom", ({ transform, sourceEvent }) => {
const change = transform.k - this.transform.k;
this.transform = transform;
onMove();
if (!sourceEvent || !change) return;
const points = d3.pointers(sourceEvent, surface);
const dots = points.map(([x, y]) => boxAround(x, y, 0, 0));
onZoom(change > 0, transform.invert(centreOf(boundsOf(dots))));
})
.on("end", onRest);
this.#surface.call(this.#zoom).on("dblclick.zoom", null);
}


sight() {
const [x, y] = this.transform.invert([0, 0]);
return { x, y, width: this.width / this.transform.k, height: this.height / this.transform.k };
}


place() {
const [x, y] = centreOf(this.sight());
return [this.transform.k, x / this.#frame.width, y / this.#frame.height];
}


moveTo([scale, x, y], glide = false) {
const transform = d3.zoomIdentity
.translate(this.width / 2, this.height / 2)
.scale(scale)
.translate(-x * this.#frame.width, -y * this.#frame.height);
this.#zoom.transform(this.#mover(glide), transform);
}


include(box, glide) {
if (overlap(box, this.sight()) > 0.99 * box.width * box.height) return;
const [x, y] = centreOf(box);
const { width, height } = this.sight();

const share = (at, seen, all) =>
seen >= all ? 0.5 : clamp(at, seen / 2, all - seen / 2) / all;
const place = [share(x, width, this.#frame.width), share(y, height, this.#frame.height)];
this.moveTo([this.transform.k, ...place], glide);
}


zoomBy(factor) {
this.#zoom.scaleBy(this.#mover(true), factor);
}

showWhole() {
this.moveTo([this.whole, 0.5, 0.5], true);
}

stop() {
this.#zoom.on("zoom end", null);
this.#surface.interrupt().on(".zoom", null);
}


#mover(glide) {
const duration = glide ? motion(CAMERA_GLIDE) : 0;
return duration ? this.#surface.transition().duration(duration) : this.#surface;
}
}


const FLIGHT_TIME = 520;
const FLIGHT_EASING = "cubic-bezier(0.3, 0.1, 0.1, 1)";

const FLIGHT_ZOOM = 2.6;


async function fly(from, to, peeked, drop) {
const down = stepToward(from, to);
const up = stepToward(to, from);
const duration = motion(FLIGHT_TIME);
if (!duration || (down < 0 && up < 0)) return;
to.element.before(from.element);
from.element.style.top = `${drop}px`;
to.element.classList.add("flying");
const moves =
down >= 0
? flightMoves(from, down, to, peeked, drop)
: flightMoves(to, up, from, new Map(), -drop);
const flights = moves.map(([element, keyframes]) => {
const backwards = () =>
keyframes.toReversed().map((frame) => ({ ...frame, offset: 1 - frame.offset }));
return element.animate(down >= 0 ? keyframes : backwards(), {
duration,
easing: FLIGHT_EASING,
});
});
await Promise.allSettled(flights.map(({ finished }) => finished));
from.element.remove();
to.element.classList.remove("flying");
}


function stepToward(parent, child) {
const { graph } = parent.content;
const step = child.content.trail.find((each) => each.graph.id === graph.id);
return graph.nodes.findIndex(({ id }) => id === step?.node.id);
}




function flightMoves(parent, position, child, peeked, drop) {
const origin = parent.onStage(parent.frame.boxes[position]);
const [originX, originY] = centreOf(origin);
const shown = parent.content.graph.nodes[position].representatives.map(({ id }) => id);
const { k } = child.camera.transform;
const transformOrigin = `${originX}px ${originY}px`;


const nodes = [...child.drawn].map(([index, link]) => {
const { representatives } = child.content.graph.nodes[index];
const carried = representatives.find(({ id }) => shown.includes(id));
const end = child.onStage(child.frame.boxes[index]);
const [x, y] = centreOf({ ...end, y: end.y - drop });
const unfolding = boxAround(
originX + (x - originX) / 5,
originY + (y - originY) / 5,
end.width / 4,
0,
);
const start = carried ? (peeked.get(carried.id) ?? origin) : unfolding;
const [startX, startY] = centreOf(start);
const scale = Math.max(start.width, start.height) / Math.max(end.width, end.height);
const transform = `translate(${(startX - x) / k}px, ${(startY - y) / k}px) scale(${scale})`;
const opacity = carried === representatives[0] ? 1 : 0;
return [
link,
[
{ offset: 0, transform, opacity },
{ offset: 1, transform: "none" },
],
];
});
return [
...nodes,
[
child.lines,
[
{ offset: 0, opacity: 0 },
{ offset: 0.85, opacity: 0 },
{ offset: 1, opacity: 1 },
],
],
[
parent.element,
[
{ offset: 0, transformOrigin, transform: "none", opacity: 1 },
{ offset: 0.6, opacity: 0 },
{ offset: 1, transformOrigin, transform: `scale(${FLIGHT_ZOOM})`, opacity: 0 },
],
],
];
}





const MOST_STRETCH = 1.4;
const LARGEST_NODE = 380;


function frameGraph(nodes, width, height) {
const margin = clamp(Math.min(width, height) / 26, 14, 32);
const room = boxAround(0, 0, width - 2 * margin, height - 2 * margin);
const shapes = shapesOf(nodes, height > width);
const natural = boundsOf(shapes);
const sizes = nodes.map(({ size }) => size).sort((a, b) => a - b);
const median = sizes[(sizes.length - 1) >> 1];
const largest = LARGEST_NODE / sizes[sizes.length - 1];
const fit = Math.min(room.width / natural.width, room.height / natural.height, largest);

let boxes = spread(shapes, fit, room);
let side = median * fit;
if (nodes.length <= DRAWN_WHOLE) {
const swollen = swell(boxes, room, side, largest / fit);
boxes = swollen.boxes;
side *= swollen.growth;
}
const least = clamp(Math.min(width, height) * 0.115, 45, 82);
const zoom = side < least ? (least * 1.4) / side : 1;
const bounds = boundsOf(boxes);
return {
boxes: boxes.map((box) => ({
x: (box.x - bounds.x) * zoom + margin,
y: (box.y - bounds.y) * zoom + margin,
width: box.width * zoom,
height: box.height * zoom,
})),
width: bounds.width * zoom + 2 * margin,
height: bounds.height * zoom + 2 * margin,
side: side * zoom,
};
}


function spread(shapes, scale, room) {
const bounds = boundsOf(shapes);
const [middleX, middleY] = centreOf(bounds);
const scaleX = Math.min(room.width / bounds.width, scale * MOST_STRETCH);
const scaleY = Math.min(room.height / bounds.height, scale * MOST_STRETCH);
return shapes.map((shape) => {
const [x, y] = centreOf(shape);
return boxAround(
(x - middleX) * scaleX,
(y - middleY) * scaleY,
shape.width * scale,
shape.height * scale,
);
});
}


function shapesOf(nodes, upright) {
return nodes.map(({ x, y, size, representatives }) => {
const aspect = aspectOf(representatives[0]);
const [width, height] = aspect > 1 ? [size, size / aspect] : [size * aspect, size];
return upright ? boxAround(y, x, width, height) : boxAround(x, y, width, height);
});
}



async function groupView(id) {
const photos = await loadGroupPhotos(id);
const { scroller, gallery } = contactSheet(photos);
const title =
photos.length === siteFacts().counts.photos ? "All photos" : "Photos that look alike";
const heading = pageHeading({
title,
facts: counted(photos.length, "photo"),
actions: [pillLink(hashOf("map", id), "map", "Show on the map")],
});
return scrollingView({ title, section: "map", parts: [heading, scroller], gallery });
}


const ZOOM_STEP = 1.5;

const OPENING_SHARE = 0.6;

const WHEEL_REST = 180;


let departure;


async function mapView(id, query) {
let graph = await loadGraph(id);
while (graph.nodes.length === 1 && graph.nodes[0].child)
graph = await loadGraph(graph.nodes[0].child);
const [trail, matches] = await Promise.all([
loadTrail(graph.id),
asksAnything(query) ? searchPhotos(query).then((found) => found.countsIn(graph)) : undefined,
]);
return new MapView({ graph, trail, query, matches });
}


class MapView {

section = "map";
#stage = html("div", { class: "stage" });
#resizing = new ResizeObserver(() => this.#refit());
#content;
#parent;

#shown =  (undefined);

#cameFrom = -1;
#leftByZoom = false;


constructor(content) {
const { graph, trail } = content;
this.#content = content;
this.#parent = branchingSteps(trail).at(-1)?.graph;
this.title = this.#parent ? `Group of ${counted(graph.count, "photo")}` : "";
this.element = html(
"div",
{ class: "map" },
html("h1", { class: "unseen" }, this.title || "Map of likeness"),
mapBar(content, () => this.#shown.scene.camera),
this.#stage,
);
const faces = graph.nodes.map(({ representatives }) => representatives[0]);

this.gallery = {
photos: {
length: faces.length,
slice: async (start, end) => faces.slice(start, end),
indexOf: async (id) => faces.findIndex((face) => face.id === id),
},
reveal: async (position) => this.#reveal(position, false),
};
}


enter(place) {
const previous = departure;
departure = undefined;
this.#draw(place);
const { scene } = this.#shown;
this.#resizing.observe(this.#stage);
this.#holdWheel(previous?.byZoom ?? false);
if (!previous) return;
this.#cameFrom = stepToward(scene, previous.scene);
if (this.#cameFrom >= 0 && !place) this.#reveal(this.#cameFrom, false);
const drop = previous.stage.y - this.#stage.getBoundingClientRect().y;
fly(previous.scene, scene, previous.peeked, drop);
}


place() {
return this.#leftByZoom ? undefined : this.#shown.scene.camera.place();
}

leave() {
const { scene, peek } = this.#shown;
const stage = this.#stage.getBoundingClientRect();
departure = { scene, stage, peeked: peek.places(), byZoom: this.#leftByZoom };
queueMicrotask(() => (departure = undefined));
this.#resizing.disconnect();
peek.hide();
scene.retire();
}


focus(byKeyboard) {
if (byKeyboard) this.#focusOn(this.#cameFrom >= 0 ? this.#cameFrom : this.#central());
}


press(key) {
const { scene } = this.#shown;
const { camera, frame } = scene;
const arrow = ARROWS[key];
if (arrow) {
const at = scene.positionOf(document.activeElement);
const next = at < 0 ? this.#central() : boxToward(frame.boxes, frame.boxes[at], arrow);
if (next >= 0) this.#focusOn(next);
} else if (key === "Escape" || key === "Backspace") this.#open(this.#parent?.id);
else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
else if (key === "0") camera.showWhole();
else if (key === "c") goTo(hashOf("group", this.#content.graph.id));
else return false;
return true;
}


#draw(place = [1, 0.5, 0.5]) {
const scene = new Scene(this.#stage, this.#content, {
onMove: () => peek.follow(),
onZoom: (inward, point) => this.#zoomThrough(inward, point),
});
const peek = new Peek(scene);
this.#shown = { scene, peek };
scene.camera.moveTo(place);
scene.element.addEventListener("focusin", ({ target }) => {
const position = scene.positionOf(target);
if (position >= 0 && scene.nodeAt(position).matches(":focus-visible"))
this.#reveal(position, true);
});
}

#refit() {
const { scene, peek } = this.#shown;
const { camera } = scene;
if (camera.width === this.#stage.clientWidth && camera.height === this.#stage.clientHeight)
return;
peek.hide();
scene.retire();
this.#stage.replaceChildren();
this.#draw(camera.width ? camera.place() : undefined);
}


#holdWheel(isCoasting) {
let restsAt = isCoasting ? performance.now() + 2 * WHEEL_REST : 0;
const hold = ( event) => {
event.preventDefault();
if (performance.now() > restsAt) return;
restsAt = Math.max(restsAt, performance.now() + WHEEL_REST);
event.stopPropagation();
};
this.#stage.addEventListener("wheel", hold, { capture: true, passive: false });
}


#zoomThrough(inward, [x, y]) {
const { camera, frame } = this.#shown.scene;
const { k } = camera.transform;
let target = !inward && k <= camera.least ? this.#parent?.id : undefined;
if (inward && k > ZOOM_STEP) {
const position = this.#nearest(x, y);
const { width, height } = frame.boxes[position];
const share = (Math.max(width, height) * k) / Math.min(camera.width, camera.height);
if (share > OPENING_SHARE) target = this.#content.graph.nodes[position].child ?? undefined;
}
if (!target || this.#leftByZoom) return;
this.#leftByZoom = true;
this.#open(target);
}


#open(id) {
if (id) goTo(hashOf("map", id, this.#content.query));
}


#nearest(x, y) {
return cheapest(this.#shown.scene.frame.boxes.map(centreOf), ([atX, atY]) =>
Math.hypot(atX - x, atY - y),
);
}

#central() {
return this.#nearest(...centreOf(this.#shown.scene.camera.sight()));
}


#focusOn(position) {
this.#shown.scene.nodeAt(position).focus({ preventScroll: true });
}


#reveal(position, glide) {
const { scene } = this.#shown;
scene.camera.include(scene.frame.boxes[position], glide);
return scene.nodeAt(position);
}
}



function nodeLink(node, query, matches, longSide) {
const [face, ...others] = node.representatives;
const href = node.child ? hashOf("map", node.child, query) : hashOf("photo", face.id);
const link = html("a", { class: "node", href, draggable: "false", "data-node": node.id });
if (node.count > 1) {
link.classList.add(node.stack ? "stack" : "group");
for (const tile of [others[1] ?? face, others[0]]) {
const card = html("span", { class: "card" });
card.style.setProperty("--colour", tile.colour);
link.append(card);
}
}
link.append(thumbnailOf(face, nodeName(node, matches), longSide));
if (node.count > 1) {
const count = NUMBERS.format(node.count);
const text = matches ? `${NUMBERS.format(matches)} of ${count}` : count;
link.append(
html("span", { class: "count", "aria-hidden": "true" }, node.stack && icon("stack"), text),
);
}
if (matches !== undefined) link.classList.add(matches ? "matching" : "dimmed");
return link;
}


function nodeName({ count, stack, representatives: [face] }, matches) {
const found = matches === undefined ? "" : `, ${counted(matches, "match", "matches")}`;
if (count === 1) return altText(face) + found;
const like = face.label && ` like ${face.label}`;
return `${stack ? "Stack" : "Group"} of ${counted(count, "photo")}${like}${found}`;
}


const HOVER_DELAY = 140;
const HOLD_DELAY = 380;

const PEEK_SPACE = 12;
const PEEK_PADDING = 8;

class Peek {

#card;

#position = -1;
#timer = 0;
#scene;


constructor(scene) {
this.#scene = scene;
const { element } = scene;
let [byTouch, wasHeld] = [false, false];
element.onpointermove = ({ pointerType, buttons, target }) => {
if (pointerType === "touch" || buttons) return;
this.#attend(scene.positionOf(target), this.#card ? 0 : HOVER_DELAY);
};
element.addEventListener(
"pointerleave",
({ pointerType }) => pointerType === "touch" || this.hide(),
);
element.addEventListener(
"focusin",
({ target }) => byTouch || this.#attend(scene.positionOf(target), 0),
);
element.addEventListener("focusout", () => byTouch || this.hide());
element.onpointerdown = ({ pointerType, isPrimary, target }) => {
[byTouch, wasHeld] = [pointerType === "touch", false];
if (!byTouch) return;
this.hide();
if (isPrimary) this.#attend(scene.positionOf(target), HOLD_DELAY);
};
element.onpointerup = () => {
wasHeld = byTouch && Boolean(this.#card);
clearTimeout(this.#timer);
};
element.addEventListener("keyup", () => (byTouch = wasHeld = false));
element.addEventListener("click", (event) => wasHeld && event.preventDefault());
element.addEventListener("contextmenu", (event) => byTouch && event.preventDefault());
}


follow() {
const link = this.#scene.drawn.get(this.#position);
const position = link?.matches(":focus-visible") ? this.#position : -1;
this.hide();
this.#attend(position, HOVER_DELAY);
}

hide() {
this.#attend(-1, 0);
}


places() {
const stage = this.#scene.element.getBoundingClientRect();
const images = [...(this.#card?.querySelectorAll("img") ?? [])];
return new Map(
images.map((image, index) => {
const { x, y, width, height } = image.getBoundingClientRect();
const { id } = this.#scene.content.graph.nodes[this.#position].representatives[index];
return [id, { x: x - stage.x, y: y - stage.y, width, height }];
}),
);
}


#attend(position, delay) {
if (position === this.#position) return;
this.#position = position;
clearTimeout(this.#timer);
this.#card?.remove();
this.#card = undefined;
this.#scene.light(position);
const child = this.#scene.content.graph.nodes[position]?.child;
if (!child) return;
const show = () => {
loadGraph(child).catch(() => {});
this.#show(position);
};
if (delay) this.#timer = setTimeout(show, delay);
else show();
}


#show(position) {
const scene = this.#scene;
const card = peekCard(scene.content.graph.nodes[position], scene.camera);
scene.element.append(card);
const [node, ...near] = [position, ...scene.neighboursOf(position)].map((each) =>
scene.onStage(scene.frame.boxes[each]),
);
const { x, y, width } = placeBeside(
node,
near,
card.offsetWidth,
card.offsetHeight,
scene.camera,
);
card.style.transform = `translate(${x}px, ${y}px) scale(${width / card.offsetWidth})`;
this.#card = card;
}
}


function peekCard({ representatives: tiles, count, stack }, stage) {
const gap = 4;
const aspects = tiles.map(aspectOf);
const widest = Math.min(
tiles.length > 2 ? 460 : 300,
stage.width - 2 * (PEEK_SPACE + PEEK_PADDING),
);
const rows = justify(aspects, {
width: widest,
gap,
target: Math.min(100, widest / 4.4),
ragged: false,
});
const lines = rows.map(({ start, end, height }) => {
const images = tiles.slice(start, end).map((tile) => {
const image = thumbnailOf(tile);
image.style.width = `${aspectOf(tile) * height}px`;
image.style.height = `${height}px`;
return image;
});
return html("div", {}, ...images);
});
const kind = stack ? "nearly the same" : "that look alike";
const caption = html("p", {}, html("strong", {}, counted(count, "photo")), ` ${kind}`);
const card = html("div", { class: "peek", role: "tooltip" }, ...lines, caption);
card.style.padding = `${PEEK_PADDING}px`;
card.style.setProperty("--gap", `${gap}px`);
return card;
}


function placeBeside(node, near, width, height, stage) {
const [left, top] = [PEEK_SPACE, PEEK_SPACE];
const [right, bottom] = [stage.width - PEEK_SPACE, stage.height - PEEK_SPACE];
const clear = 1.5 * PEEK_SPACE;
const rooms = [
[left, node.y + node.height + clear, right, bottom],
[left, top, right, node.y - clear],
[node.x + node.width + clear, top, right, bottom],
[left, top, node.x - clear, bottom],
];
const [x, y] = centreOf(node);
const candidates = rooms.map(([x0, y0, x1, y1]) => {
const scale = clamp(Math.min((x1 - x0) / width, (y1 - y0) / height), 0, 1);
const box = boxAround(x, y, width * scale, height * scale);
return { ...box, x: clamp(box.x, x0, x1 - box.width), y: clamp(box.y, y0, y1 - box.height) };
});
const hidden = ( box) =>
near.reduce((sum, other) => sum + overlap(box, other), 0);
return candidates[cheapest(candidates, (box) => (width - box.width) * 10 * height + hidden(box))];
}



const DRAWN_WHOLE = 128;



class Scene {
#edges = svg("path", { class: "edges" });
#litEdges = svg("path", { class: "edges lit" });
lines = svg("svg", { class: "lines", "aria-hidden": "true" }, this.#edges, this.#litEdges);
#world = html("div", { class: "world" }, this.lines);
element = html("div", { class: "scene" }, this.#world);

drawn = new Map();

#covered;


constructor(stage, content, { onMove, onZoom }) {
stage.append(this.element);
this.content = content;
this.frame = frameGraph(content.graph.nodes, stage.clientWidth, stage.clientHeight);
this.camera = new Camera(this.element, this.frame, {
onMove: () => {
this.#follow();
onMove();
},
onRest: () => this.#settle(),
onZoom,
});
}


positionOf(target) {
const link = target instanceof Element ? target.closest(".node") : null;
return [...this.drawn].find(([, element]) => element === link)?.[0] ?? -1;
}


nodeAt(position) {
let link = this.drawn.get(position);
if (!link) {
const { graph, query, matches } = this.content;
const box = this.frame.boxes[position];
link = nodeLink(
graph.nodes[position],
query,
matches?.[position],
Math.max(box.width, box.height),
);
setBox(link, box);
this.drawn.set(position, link);
this.#world.append(link);
}
return link;
}


neighboursOf(position) {
return this.content.graph.edges.flatMap(([a, b]) =>
a === position ? [b] : b === position ? [a] : [],
);
}


light(position) {
const near = this.neighboursOf(position).filter((other) => this.drawn.has(other));
this.#litEdges.setAttribute("d", this.#pathOf(near.map((other) => [position, other])));
for (const [other, link] of this.drawn) {
link.classList.toggle("attended", other === position);
link.classList.toggle("near", near.includes(other));
}
}


onStage({ x, y, width, height }) {
const { transform } = this.camera;
const { k } = transform;
return { x: transform.applyX(x), y: transform.applyY(y), width: width * k, height: height * k };
}


retire() {
this.camera.stop();
this.light(-1);
this.element.inert = true;
for (const link of this.drawn.values()) link.removeAttribute("data-node");
}

#follow() {
const { x, y, k } = this.camera.transform;
this.#world.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
this.#world.classList.add("moving");
this.#drawInSight();
}


#settle() {
const { k } = this.camera.transform;
this.#world.classList.remove("moving");
this.#world.style.setProperty("--pixel", `${1 / k}px`);
const sight = this.camera.sight();
for (const [position, link] of this.drawn) {
const box = this.frame.boxes[position];
const [face] = this.content.graph.nodes[position].representatives;
const source = imageFor(face, Math.max(box.width, box.height) * k);
if (source !== face.thumbnail && overlap(box, sight))
link.querySelector("img")?.setAttribute("src", source);
}
}

#drawInSight() {
const { boxes, side } = this.frame;
const sight = this.camera.sight();
const isWhole = boxes.length <= DRAWN_WHOLE;
const stillCovered =
this.#covered && overlap(this.#covered, sight) > 0.999 * sight.width * sight.height;
if (stillCovered || (isWhole && this.#covered)) return;
const covered = boxAround(...centreOf(sight), sight.width + 2 * side, sight.height + 2 * side);
this.#covered = covered;
boxes.forEach((box, position) => {
const link = this.drawn.get(position);
if (isWhole || overlap(box, covered)) this.nodeAt(position);
else if (link && link !== document.activeElement && !link.matches(":active")) {
link.remove();
this.drawn.delete(position);
}
});
if (isWhole) this.#edges.setAttribute("d", this.#pathOf(this.content.graph.edges));
}


#pathOf(edges) {
return edges
.map((ends) => `M${ends.map((end) => centreOf(this.frame.boxes[end])).join("L")}`)
.join("");
}
}



const COVERAGE = 0.44;

const GAP_SHARE = 0.17;
const SWELL_ROUNDS = 60;


function swell(boxes, room, side, most) {
const area = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
const wanted = Math.min(most, Math.sqrt((COVERAGE * room.width * room.height) / area));
const gap = side * GAP_SHARE;
const bodies = boxes.map((box) => ({
at: centreOf(box),
span: [box.width + gap, box.height + gap],
}));
const pairs = bodies.flatMap((a, index) => bodies.slice(0, index).map((b) => [a, b]));
const limits = [
[room.x, room.x + room.width],
[room.y, room.y + room.height],
];

for (let round = 1; round <= SWELL_ROUNDS && wanted > 1; round++) {
const growth = 1 + (wanted - 1) * Math.min(1, (2 * round) / SWELL_ROUNDS);
for (const [a, b] of pairs) {
const apart = separation(a, b, 0) / growth;
if (apart >= 1) continue;
for (const axis of [0, 1]) {
const push = ((a.at[axis] - b.at[axis]) * (1 / apart - 1)) / 2;
a.at[axis] += push;
b.at[axis] -= push;
}
}
for (const { at, span } of bodies) {
limits.forEach(([least, furthest], axis) => {
const half = ((span[axis] - gap) * growth) / 2;
at[axis] = clamp(at[axis], least + half, furthest - half);
});
}
}

const growth = pairs.reduce((least, [a, b]) => Math.min(least, separation(a, b, gap)), wanted);
if (!(growth > 1)) return { boxes, growth: 1 };
const grown = boxes.map(({ width, height }, index) =>
boxAround(...bodies[index].at, width * growth, height * growth),
);
return { boxes: grown, growth };
}




function separation(a, b, slack) {
const across = Math.abs(a.at[0] - b.at[0]) / (a.span[0] + b.span[0] - slack);
const down = Math.abs(a.at[1] - b.at[1]) / (a.span[1] + b.span[1] - slack);
return 2 * Math.max(across, down);
}


const TOAST_TIME = 2500;

class Lightbox {
#dialog =  (byId("lightbox"));
#frame = byId("lightbox-frame");
#panel = byId("photo-panel");

#slides;
#slideshow = new Slideshow(
() => this.#drive((swipe, { position, length }) => swipe.goTo((position + 1) % length)),
() => this.#arrange(),
);

#detailed = !matchMedia("(max-width: 900px) and (orientation: portrait), (max-height: 480px)")
.matches;
#toastTimer = 0;


#actions = {
Escape: () => this.#drive((swipe) => swipe.close()),
ArrowLeft: () => this.#drive((swipe) => swipe.prev()),
ArrowRight: () => this.#drive((swipe) => swipe.next()),
z: () => this.#drive((swipe) => swipe.toggleZoom()),
s: () => this.#slideshow.set(!this.#slideshow.playing),
f: () => this.#toggleFullScreen(),
i: () => {
this.#detailed = !this.#detailed;
this.#arrange();
},
};

constructor() {
const keys = {
close: "Escape",
previous: "ArrowLeft",
next: "ArrowRight",
slideshow: "s",
fullscreen: "f",
details: "i",
};
for (const [name, key] of Object.entries(keys))
byId(`photo-${name}`).onclick = () => this.press(key);
byId("photo-copy").onclick = () => this.#copyLink();
this.#panel.onclick = ({ target }) => {
const onSummary =  (target).closest(".panel-summary");
if (onSummary && !this.#detailed) this.press("i");
};
byId("photo-fullscreen").hidden = !document.fullscreenEnabled;
this.#dialog.onclose = () => this.#dialog.open || this.press("Escape");
}


seen() {
const slides = this.#slides;
return slides?.current && { id: slides.current.id, position: slides.position };
}


async open(gallery, position, overtaken, { onChange, onDismiss }) {
const slides = new Slides(gallery, position, () => this.#padding());
await slides.prepare();
if (overtaken()) return;
const previous = this.#slides;
this.#slides = slides;
if (!previous) this.#panel.replaceChildren();
if (!this.#dialog.open) this.#dialog.showModal();
this.#arrange();
const handlers = {
onDismiss,

onChange: (tile) => {
this.#describe(tile, slides).catch(showProblem);
onChange(tile);
},
};
slides.open(handlers, !previous);
previous?.close(false);
}


async close(animated) {
const slides = this.#slides;
if (!slides) return;
this.#slides = undefined;
this.#slideshow.set(false);
if (document.fullscreenElement) document.exitFullscreen();
if (!animated) this.#dialog.close();
await slides.close(animated);
if (!this.#slides) this.#dialog.close();
}


press(key) {
this.#actions[key]?.();
return key in this.#actions;
}


#drive(order) {
const slides = this.#slides;
slides?.opened.then(() => slides.swipe.isDestroying || order(slides.swipe, slides));
}

#arrange() {
this.#frame.classList.toggle("detailed", this.#detailed);
this.#frame.classList.toggle("playing", this.#slideshow.playing);
byId("photo-details").setAttribute("aria-pressed", `${this.#detailed}`);
if (this.#slides?.swipe.isOpen) this.#drive((swipe) => swipe.updateSize(true));
}


#padding() {
const style = getComputedStyle(this.#frame);
const sides = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft];
const [top, right, bottom, left] = sides.map(parseFloat);
return { top, right, bottom, left };
}


async #describe(tile, slides) {
const { position, length } = slides;
byId("photo-position").textContent =
`${NUMBERS.format(position + 1)} of ${NUMBERS.format(length)}`;
byId("photo-previous").hidden = position === 0;
byId("photo-next").hidden = position === length - 1;
byId("photo-slideshow").hidden = length === 1;
const save =  (byId("photo-save"));
save.href = tile.preview;
save.download = "";
this.#slideshow.wait();

const photo = await loadPhoto(tile.id);
const neighbours = await loadNeighbours(photo);
if (this.seen()?.id !== tile.id) return;
const suffix = /\.[^.]*$/;
if (photo.files.length)
save.download = photo.files[0].name.replace(suffix, "") + suffix.exec(tile.preview);
this.#panel.replaceChildren(...panelContent(photo, neighbours));
this.#panel.scrollTo(0, 0);
const focused =  (document.activeElement);
if (focused.hidden || focused === document.body) this.#frame.focus();
}

#toggleFullScreen() {
const change = document.fullscreenElement
? document.exitFullscreen()
: this.#frame.requestFullscreen?.();
change?.catch(() => this.#toast("The browser refused full screen"));
}

async #copyLink() {
try {
await navigator.clipboard.writeText(
new URL(hashOf("photo", this.seen()?.id), location.href).href,
);
this.#toast("Link copied");
} catch {
this.#toast("The browser refused. Copy the link from its address bar.");
}
}


#toast(text) {
const toast = byId("photo-toast");
toast.textContent = text;
clearTimeout(this.#toastTimer);
this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_TIME);
}
}



const NEIGHBOURS_SHOWN = 12;


function panelContent(photo, { near, elsewhere }) {
const heading = photo.title || photo.files[0]?.name || dateAndTime(photo.taken) || "Photo";
const date = dateAndTime(photo.taken);
return [
html(
"div",
{ class: "panel-summary" },
ownWords("h2", heading),
date !== heading && date && html("p", {}, date),
photo.caption && ownWords("p", photo.caption, { class: "caption" }),
photo.credit && ownWords("p", photo.credit, { class: "credit" }),
),
homeLinks(photo),
html(
"div",
{ class: "walk" },
neighbourStrip("Looks like", near),
neighbourStrip(near.length ? "Further afield" : "Looks like", elsewhere),
),
detailList(photo),
];
}


function homeLinks({ graph, album, files }) {

const link = (href, name, kind, text) =>
html(
"a",
{ href },
icon(name),
html("strong", {}, kind),
ownWords("small", text),
icon("right"),
);
const folders = [...new Set(files.map(({ folder }) => folder))];
return html(
"nav",
{ class: "homes", "aria-label": "Where this photo is" },
link(hashOf("map", graph), "map", "Map", "Among similar photos"),
link(hashOf("album", album.id), "albums", "Album", album.title),
...folders.map((path) =>
link(hashOf("folders", path), "folder", "Folder", path || siteFacts().title),
),
);
}


function neighbourStrip(title, tiles) {
const links = tiles.slice(0, NEIGHBOURS_SHOWN).map((tile) => photoLink(tile));
return (
links.length > 0 &&
html("section", { class: "neighbours" }, html("h3", {}, title), html("div", {}, ...links))
);
}


function detailList({
title,
files,
width,
height,
camera,
lens,
exposure,
rating,
keywords,
fields,
}) {
const keywordLinks = keywords.map((words) => html("a", { href: resultsHash({ words }) }, words));

const rows = [
...fields,
["Rating", rating ? starsOf(rating) : ""],
["Keywords", keywords.length > 0 && html("span", { class: "keywords" }, ...keywordLinks)],
["Camera", camera],
["Lens", lens],
["Exposure", exposure],
["File", title && files[0]?.name],
["Size", `${width} × ${height}`],
];
const known = rows.filter(([, value]) => value);
const items = known.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
return html("dl", { class: "details" }, ...items);
}


function starsOf(rating) {
const stars = Array.from({ length: rating }, () => icon("star"));
return html(
"span",
{ class: "starred", role: "img", "aria-label": counted(rating, "star") },
...stars,
);
}



const SLIDES_AHEAD = 4;

const MOST_ENLARGEMENT = 2;
const SLIDE_TIME = 280;



class Slides {

#tiles = new Map();

#thumbnail;

current;
#gallery;


constructor(gallery, position, padding) {
this.#gallery = gallery;
this.position = position;
this.length = gallery.photos.length;
const swipe = new PhotoSwipe({
appendToEl: byId("slides"),
index: position,
paddingFn: padding,
loop: false,
bgOpacity: 1,
showAnimationDuration: motion(SLIDE_TIME),
hideAnimationDuration: motion(SLIDE_TIME),
secondaryZoomLevel: ({ fit }) => fit * 2.2,
maxZoomLevel: ({ fit }) => fit * 5,
imageClickAction: "zoom",
errorMsg: "This photo did not load. Reloading the page may bring it.",
...{ close: false, zoom: false, counter: false, arrowPrev: false, arrowNext: false },
...{ escKey: false, trapFocus: false, returnFocus: false },
});
this.swipe = swipe;
swipe.addFilter("numItems", () => this.length);
swipe.addFilter("itemData", (_, index) => slideData(this.#tiles.get(index)));
swipe.addFilter("placeholderSrc", (_, { data }) => data.msrc ?? false);
swipe.addFilter("thumbEl", (none) => this.#thumbnail ??  (none));
swipe.on("keydown", (event) => event.preventDefault());

this.opened = new Promise((resolve) => swipe.on("bindEvents", () => resolve(undefined)));
this.closed = new Promise((resolve) => swipe.on("destroy", () => resolve(undefined)));
}

async prepare() {
[this.#thumbnail] = await Promise.all([
this.#gallery.reveal(this.position),
this.#loadAround(),
]);
}


open({ onChange, onDismiss }, animated) {
const { swipe } = this;
const report = () => {
const tile = this.#tiles.get(this.position);
if (!tile || tile.id === this.current?.id || swipe.isDestroying) return;
this.current = tile;
onChange(tile);
};
swipe.on("change", () => {
const hasMoved = this.position !== swipe.currIndex;
this.position = swipe.currIndex;
report();
if (hasMoved) this.#follow().catch(showProblem);
});
swipe.on("close", onDismiss);
if (!animated) swipe.options.showAnimationDuration = 0;
swipe.init();
swipe.element?.removeAttribute("role");
swipe.scrollWrap?.setAttribute("aria-label", "Photos");
}


async close(animated) {
await this.opened;
if (!animated) this.swipe.options.hideAnimationDuration = 0;
this.swipe.close();
await this.closed;
}


async #follow() {
const { position, swipe } = this;
this.#thumbnail = undefined;
const arrived = await this.#loadAround();
if (swipe.isDestroying) return;
for (const index of arrived) swipe.refreshSlideContent(index);
if (position !== this.position) return;
const thumbnail = await this.#gallery.reveal(position);
if (position === this.position) this.#thumbnail = thumbnail;
}


async #loadAround() {
const start = Math.max(0, this.position - SLIDES_AHEAD);
const tiles = await this.#gallery.photos.slice(start, this.position + SLIDES_AHEAD + 1);
const arrived = tiles
.map((_, index) => start + index)
.filter((index) => !this.#tiles.has(index));
for (const index of arrived) this.#tiles.set(index, tiles[index - start]);
for (const index of this.#tiles.keys()) {
if (Math.abs(index - this.position) > 4 * SLIDES_AHEAD) this.#tiles.delete(index);
}
return arrived;
}
}


function slideData(tile) {
if (!tile) return {};
return {
src: tile.preview,
msrc: tile.thumbnail,
alt: altText(tile),
width: tile.width * MOST_ENLARGEMENT,
height: tile.height * MOST_ENLARGEMENT,
thumbCropped: true,
};
}


const SLIDESHOW_PAUSE = 4000;

class Slideshow {
playing = false;
#timer = 0;
#advance;
#onToggle;


constructor(advance, onToggle) {
this.#advance = advance;
this.#onToggle = onToggle;
}


set(playing) {
if (playing === this.playing) return;
this.playing = playing;
const button = byId("photo-slideshow");
button.replaceChildren(icon(playing ? "pause" : "play"));
button.setAttribute("aria-pressed", `${playing}`);
this.wait();
this.#onToggle();
}


wait() {
clearTimeout(this.#timer);
if (this.playing) this.#timer = setTimeout(this.#advance, SLIDESHOW_PAUSE);
}
}





function filterBar(query) {
const { has, colours } = siteFacts();

const refine = (change) => goTo(resultsHash({ ...query, ...change }), { replace: true });
const { words, ...filters } = query;
const clear = html("a", { class: "text-link", href: resultsHash({ words }) }, "Clear filters");
return html(
"div",
{ class: "filters" },
has.dates && dateFilter("from", "From", query, refine),
has.dates && dateFilter("to", "To", query, refine),
has.ratings && ratingFilter(query, refine),
colours.length > 1 && colourFilter(query, refine),
asksAnything(filters) && clear,
);
}


function filtersInWords({ from, to, rating, colour }) {
return dotted(
colour ?? "",
rating ? `${rating}+ stars` : "",
from ? `from ${dateSpan(from, from, "short")}` : "",
to ? `to ${dateSpan(to, to, "short")}` : "",
);
}


function filterGroup(label, ...controls) {
const attributes = { class: "filter", role: "group", "aria-label": label };
return html("div", attributes, html("span", { class: "filter-name" }, label), ...controls);
}


function dateFilter(end, label, query, refine) {
const [year = "", month = ""] = query[end]?.split("-") ?? [];
const [first, last] = [siteFacts().firstDate, siteFacts().lastDate].map((date) => parseInt(date));
const years = Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`);
if (year && !years.includes(year)) years.splice(Number(year) < first ? 0 : years.length, 0, year);
const months = Array.from({ length: 12 }, (_, index) => [
`${index + 1}`.padStart(2, "0"),
monthName(index + 1),
]);


function menu(unit, value, choices, dateWith) {
const options = [["", `Any ${unit}`], ...choices].map(([key, text]) => new Option(text, key));
const select = html(
"select",
{ id: `${end}-${unit}`, "aria-label": `${label} ${unit}` },
...options,
);
select.value = value;
select.onchange = () => refine({ [end]: dateWith(select.value) });
return html("span", { class: "menu" }, select, icon("down"));
}

const dateOf = ( y,  m) => (y && m ? `${y}-${m}` : y);
return filterGroup(
label,
menu(
"year",
year,
years.map((each) => [each, each]),
(chosen) => dateOf(chosen, month),
),
year && menu("month", month, months, (chosen) => dateOf(year, chosen)),
);
}


function ratingFilter({ rating = 0 }, refine) {
const buttons = [1, 2, 3, 4, 5].map((stars) => {
const button = iconButton("star", `At least ${counted(stars, "star")}`, () =>
refine({ rating: stars === rating ? undefined : stars }),
);
button.id = `rating-${stars}`;
button.setAttribute("aria-pressed", `${stars === rating}`);
button.classList.toggle("starred", stars <= rating);
return button;
});
return filterGroup("Rating", ...buttons);
}


function colourFilter(query, refine) {
const swatches = siteFacts().colours.map((colour) => {
const isChosen = colour === query.colour;
const swatch = html("button", {
id: `colour-${colour}`,
class: "swatch",
type: "button",
title: colour,
"aria-label": colour,
"aria-pressed": `${isChosen}`,
});
swatch.style.setProperty("--swatch", `var(--${colour})`);
swatch.onclick = () => refine({ colour: isChosen ? undefined : colour });
return swatch;
});
return filterGroup("Colour", ...swatches);
}



async function searchView(query) {
const { photos } = await searchPhotos(query);
const { scroller, gallery } = contactSheet(photos);
const words = query.words?.trim();
const title = words ? `“${words}”` : "Search";
const facts = counted(photos.length, "photo");
const onMap = hashOf("map", siteFacts().root, query);
const actions = [
asksAnything(query) && photos.length > 0 && pillLink(onMap, "map", "Show on the map"),
];
const nothing = html(
"div",
{ class: "notice" },
html("h2", {}, "Nothing matches"),
html("p", {}, "Try fewer words or filters. A photo must match them all."),
);
const view = scrollingView({
title,
section: "search",
parts: [
pageHeading({ title, facts, actions }),
filterBar(query),
photos.length ? scroller : nothing,
],
gallery,
});
const focused = document.activeElement?.closest(".filters [id]")?.id;
announce(`${facts} found`);
return { ...view, focus: () => document.getElementById(focused ?? "")?.focus() };
}



const SHEET_SECTION = 30;


function contactSheet(photos) {
const scroller = new Scroller((width) => sheetSections(photos, width));
scroller.element.classList.add("sheet");


const gallery = {
photos,

async reveal(position) {
const { top, height } = await scroller.locate(position);
if (!scroller.element.isConnected) return undefined;
const middle = top + height / 2;
const inSight = middle > mastheadHeight() && middle < innerHeight - tabBarHeight();
if (!inSight) scrollBy(0, middle - innerHeight / 2);
scroller.draw();
const link = scroller.element.querySelector(`[data-position="${position}"]`);
return link instanceof HTMLElement ? link : undefined;
},
};
return { scroller, gallery };
}


function sheetSections(photos, width) {
const gap = isNarrow() ? 2 : 6;
const usual = clamp(85 + width / 11, 110, 250);
const target = usual * clamp((16 / photos.length) ** 0.4, 1, 2.2);
return runsOf(0, photos.length, SHEET_SECTION).map(({ start, end }) => ({
start,
end,
height: Math.ceil(((end - start) * target * 1.3) / width) * (target + gap),
async load() {
const tiles = await photos.slice(start, end);
const ragged = end === photos.length;
return justify(tiles.map(aspectOf), { width, gap, target, ragged }).map((row) => ({
start: start + row.start,
height: Math.round(row.height) + gap,
draw: () => sheetRow(tiles.slice(row.start, row.end), start + row.start, row.height, gap),
}));
},
}));
}


function sheetRow(tiles, start, height, gap) {
const links = tiles.map((tile, index) => {
const width = aspectOf(tile) * height;
const link = photoLink(tile, Math.max(width, height));
link.dataset.position = `${start + index}`;
link.style.width = `${width}px`;
return link;
});
const row = html("div", { class: "sheet-row" }, ...links);
row.style.height = `${Math.round(height)}px`;
row.style.gap = `${gap}px`;
return row;
}



const COVER_TEXT = 72;
const COVER_ROWS_A_SECTION = 4;




function coverGrid(width, count) {
const gap = isNarrow() ? 12 : 24;
const fewest = width > 520 ? 3 : 2;
const columns = Math.max(fewest, Math.floor((width + gap) / ((count <= 8 ? 290 : 220) + gap)));
const picture = Math.round(((width - gap * (columns - 1)) / columns) * 0.75);
return { columns, gap, picture, height: picture + COVER_TEXT };
}


function coverSections(list, range, grid, rowOf) {
const size = grid.columns * COVER_ROWS_A_SECTION;
return runsOf(range.start, range.end, size).map(({ start, end }) => ({
start,
end,
height: Math.ceil((end - start) / grid.columns) * grid.height,
async load() {
const items = await list.slice(start, end);
const rows = runsOf(0, items.length, grid.columns);
return rows.map((row) => rowOf(items.slice(row.start, row.end), start + row.start));
},
}));
}


function coverRow({ columns, gap, picture }, cells) {
const row = html("div", { class: "cover-row" }, ...cells);
row.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
row.style.columnGap = `${gap}px`;
row.style.setProperty("--picture", `${picture}px`);
return row;
}


function coverLink(href, cover, title, facts) {
return html(
"a",
{ class: "cover", href, title },
html("span", { class: "cover-picture" }, thumbnailOf(cover)),
ownWords("strong", title),
html("small", {}, facts),
);
}


function coverScroller(list, coverOf) {
return new Scroller((width) => {
const grid = coverGrid(width, list.length);
return coverSections(list, { start: 0, end: list.length }, grid, (items, start) => ({
start,
height: grid.height,
draw: () => coverRow(grid, items.map(coverOf)),
}));
});
}



function justify(aspects, { width, gap, target, ragged }) {
const best = [{ cost: 0, start: 0, height: 0 }];
for (let end = 1; end <= aspects.length; end++) {
best[end] = { cost: Infinity, start: 0, height: 0 };
let sum = 0;
for (let start = end - 1; start >= 0; start--) {
sum += aspects[start];
const full = (width - gap * (end - start - 1)) / sum;
const isShort = ragged && end === aspects.length && full > target * 1.25;
const height = isShort ? target : full;
const cost = best[start].cost + (isShort ? 0.06 : Math.log(height / target) ** 2);
if (cost < best[end].cost) best[end] = { cost, start, height };
if (full < target / 2) break;
}
}
const rows = [];
for (let end = aspects.length; end > 0; end = best[end].start) {
rows.unshift({ start: best[end].start, end, height: best[end].height });
}
return rows;
}



function scrollingView({ title, section, parts, gallery, onScroll }) {
const scrollers = parts.filter((part) => part instanceof Scroller);
const children = parts.map((part) => (part instanceof Scroller ? part.element : part));
const element = html("div", { class: "page" }, ...children);
const listening = new AbortController();
let width = 0;


const depthOf = (within) =>
scrollers.reduce((sum, scroller, index) => sum + scroller.offsetOf(within[index] ?? 0), 0);

function place() {
const within = scrollers.map((scroller) => scroller.place());
return [scrollY - depthOf(within), ...within];
}

function draw() {
for (const scroller of scrollers) scroller.draw();
onScroll?.();
}


async function layOut([outside, ...within]) {
width = element.clientWidth;
for (const scroller of scrollers) scroller.measure();
await Promise.all(scrollers.map((scroller, index) => scroller.prepare(within[index] ?? 0)));
if (listening.signal.aborted) return;
scrollTo(0, outside + depthOf(within));
draw();
}

return {
title,
section,
element,
gallery,
place,
async enter(saved = [0]) {
await layOut(saved);
const { signal } = listening;
const fit = () =>
element.clientWidth === width ? draw() : layOut(place()).catch(showProblem);
addEventListener("scroll", draw, { signal, passive: true });
addEventListener("resize", fit, { signal });
},
leave: () => listening.abort(),
press: (key) => stepThrough(element, key),
};
}


function stepThrough(page, key) {
const arrow = ARROWS[key];
if (!arrow) return false;
const links =  ([...page.querySelectorAll(".tile, .cover")]);
const boxes = links.map((link) => link.getBoundingClientRect());
const at = links.findIndex((link) => link === document.activeElement);
if (at < 0 && !arrow[0]) return false;
const along = at < 0 ? boxes.findIndex(({ y }) => y >= mastheadHeight()) : at + arrow[0];
const next = links[arrow[0] ? along : boxToward(boxes, boxes[at], arrow)];
next?.focus({ preventScroll: true });
next?.scrollIntoView({ block: "nearest" });
return Boolean(next);
}


function pageHeading({ title, facts, above = [], description, actions = [] }) {
const links = above.map(([href, label]) =>
html("a", { href }, ownWords("span", label), icon("right")),
);
return html(
"div",
{ class: "page-heading" },
links.length > 0 && html("nav", { class: "above", "aria-label": "Breadcrumb" }, ...links),
ownWords("h1", title),
html("p", { class: "facts" }, facts),
description && ownWords("p", description, { class: "description" }),
html("div", { class: "actions" }, ...actions),
);
}

function mastheadHeight() {
return byId("main").offsetTop;
}


function tabBarHeight() {
return isNarrow() ? byId("tab-map").offsetHeight : 0;
}







const TALLEST_ESTIMATE = 12e6;

const OVERSCAN = 500;

class Scroller {
element = html("div", { class: "scroller" });

#sections = [];

#tops = [0];

#loaded = new Map();

#drawn = new Map();
#plan;


constructor(plan) {
this.#plan = plan;
}


measure() {
this.#sections = this.#plan(this.element.clientWidth);
const total = this.#sections.reduce((sum, { height }) => sum + height, 0);
for (const section of this.#sections) section.height *= Math.min(1, TALLEST_ESTIMATE / total);
this.#loaded.clear();
this.#stack();
}


place() {
const y = clamp(this.#scrolled(), 0, this.#tops[this.#sections.length]);
const index = this.#sectionAt(y);
if (index < 0) return 0;
const { start, end, height } = this.#sections[index];
return start + ((y - this.#tops[index]) / height) * (end - start);
}


offsetOf(place) {
const index = this.#sectionOf(place);
if (index < 0) return 0;
const { start, end, height } = this.#sections[index];
return this.#tops[index] + ((place - start) / (end - start)) * height;
}


async prepare(place) {
let index = Math.max(0, this.#sectionOf(place));
while (
index < this.#sections.length &&
this.#tops[index] < this.offsetOf(place) + innerHeight
) {
await this.#load(this.#sections[index++]);
}
}


async locate(position) {
await this.prepare(position);
const index = this.#sectionOf(position);
const rows = this.#loaded.get(this.#sections[index])?.rows ?? [];
const first = rows.findLast((row) => row.start <= position)?.start ?? 0;
const heights = ( some) => some.reduce((sum, row) => sum + row.height, 0);
return {
top: this.#tops[index] + heights(rows.filter((row) => row.start < first)) - this.#scrolled(),
height: heights(rows.filter((row) => row.start === first)),
};
}


draw() {
if (!this.element.isConnected) return;
const from = this.#scrolled() - OVERSCAN;
const to = from + innerHeight + 2 * OVERSCAN;
const [first, last] = [Math.max(0, this.#sectionAt(from)), this.#sectionAt(to)];

const wanted = new Map();
for (let index = first; index <= last; index++) {
const section = this.#sections[index];
if (!this.#loaded.has(section))
this.#load(section).then(
() => this.draw(),
(error) => this.#fail(error),
);
let top = this.#tops[index];
for (const row of this.#loaded.get(section)?.rows ?? []) {
if (top < to && top + row.height > from) {
const element = this.#drawn.get(row) ?? row.draw();
element.style.top = `${top}px`;
wanted.set(row, element);
}
top += row.height;
}
}
this.#show(wanted);
const isLoading = [...this.#loaded.values()].some(({ rows }) => !rows);
this.element.setAttribute("aria-busy", `${isLoading}`);
const near = this.#sections.slice(Math.max(0, first - 2), last + 3);
for (const [section, { rows }] of this.#loaded) {
if (rows && !near.includes(section)) this.#loaded.delete(section);
}
}


#show(wanted) {
for (const [row, element] of this.#drawn) if (!wanted.has(row)) element.remove();
let next = this.element.firstChild;
for (const element of wanted.values()) {
if (element === next) next = next.nextSibling;
else this.element.insertBefore(element, next);
}
this.#drawn = wanted;
}


#load(section) {
const known = this.#loaded.get(section);
if (known) return known.ready;
const ready = section.load().then((rows) => {
if (!this.#loaded.has(section) || !this.element.isConnected) return;
const place = this.place();
const before = this.offsetOf(place);
this.#loaded.set(section, { rows, ready });
section.height = rows.reduce((sum, row) => sum + row.height, 0);
const target = scrollY - before;
this.#stack();
if (Math.abs(this.offsetOf(place) - before) > 0.5) scrollTo(0, target + this.offsetOf(place));
});
this.#loaded.set(section, { ready });
return ready;
}


#fail(error) {
if (this.element.isConnected) showProblem(error);
}

#stack() {
let top = 0;
this.#tops = [0, ...this.#sections.map(({ height }) => (top += height))];
this.element.style.height = `${top}px`;
}

#scrolled() {
return -this.element.getBoundingClientRect().top;
}


#sectionAt(y) {
return this.#sections.findLastIndex((_, index) => this.#tops[index] <= y);
}


#sectionOf(place) {
return this.#sections.findLastIndex(({ start }) => start <= place);
}
}


function runsOf(start, end, size) {
return Array.from({ length: Math.ceil((end - start) / size) }, (_, run) => ({
start: start + run * size,
end: Math.min(end, start + (run + 1) * size),
}));
}

const lightbox = new Lightbox();

startMasthead();
startKeyboard();
startRouter();
})();
