// Every album's cover, in time order, under year headings and within trips.

const YEAR_HEADING = 64;
const TRIP_LABEL = 50;
const TRIP_BRACKET = 12;

/** @returns {Promise<View>} */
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

/** @param {Period[]} periods */
function yearsOf(periods) {
  /** @type {{year: number | null, start: number, end: number}[]} */
  const years = [];
  for (const { year, start, albums } of periods) {
    const last = years.at(-1);
    if (last?.year === year) last.end = start + albums;
    else years.push({ year, start, end: start + albums });
  }
  return years;
}

/**
 * @param {Section[]} sections
 * @param {string} text
 * @returns {Section[]}
 */
function withHeading([first, ...rest], text) {
  const draw = () => html("h2", { class: "year" }, text);
  const heading = { start: first.start, height: YEAR_HEADING, draw };
  const load = async () => [heading, ...(await first.load())];
  return [{ ...first, height: first.height + YEAR_HEADING, load }, ...rest];
}

/**
 * A row of covers. A bracket spans those of one trip, and runs on into the next row.
 * @param {Album[]} albums
 * @param {number} start
 * @param {CoverGrid} grid
 * @returns {Row}
 */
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

/**
 * The part of a trip's bracket that lies over `span` albums from `position`.
 * @param {Trip} trip
 * @param {number} position
 * @param {number} span
 */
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

/** @param {Album} album */
function albumCover(album) {
  const { name, dates, count } = labelOf(album, "short");
  return coverLink(hashOf("album", album.id), album.cover, name, dotted(dates, count));
}
