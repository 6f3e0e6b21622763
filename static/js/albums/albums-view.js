// Every album's cover, in time order, under year headings and within trips.

const YEAR_HEADING = 64;
const TRIP_LABEL = 42;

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
  const description = document.querySelector(".colophon-description")?.textContent ?? "";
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
  const hasTrip = albums.some(({ trip }) => trip);
  function draw() {
    const cells = albums.flatMap((album, column) => {
      const cover = albumCover(album);
      cover.style.gridArea = `2 / ${column + 1}`;
      const { trip } = album;
      if (!trip || trip.id === albums[column - 1]?.trip?.id) return [cover];
      const span = albums.filter((other) => other.trip?.id === trip.id).length;
      const label = tripLabel(trip, album.position === trip.position);
      label.style.gridArea = `1 / ${column + 1} / auto / span ${span}`;
      label.style.height = `${TRIP_LABEL}px`;
      return [label, cover];
    });
    return coverRow(grid, cells);
  }
  return { start, height: grid.height + (hasTrip ? TRIP_LABEL : 0), draw };
}

/**
 * @param {Trip} trip
 * @param {boolean} startsHere
 */
function tripLabel(trip, startsHere) {
  const facts = dotted(datesBeside(trip, "short"), counted(trip.photos.length, "photo"));
  return html(
    "a",
    { class: startsHere ? "trip" : "trip continued", href: hashOf("trip", trip.id) },
    icon("trip"),
    html("strong", {}, trip.title),
    html("small", {}, startsHere ? facts : "continued"),
  );
}

/** @param {Album} album */
function albumCover(album) {
  const facts = dotted(datesBeside(album, "short"), counted(album.photos.length, "photo"));
  return coverLink(hashOf("album", album.id), album.cover, album.title, facts);
}
