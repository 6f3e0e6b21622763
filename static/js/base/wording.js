// Counts and dates as people write them. Dates are on the photo's own clock, so no zone applies.

const LOCALE = "en-GB";
const NUMBERS = new Intl.NumberFormat(LOCALE);

/** @type {Map<string, Intl.DateTimeFormat>} */
const dateFormats = new Map();

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
function counted(count, noun, plural = `${noun}s`) {
  return `${NUMBERS.format(count)} ${count === 1 ? noun : plural}`;
}

/** @param {...(string | false)} parts */
function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {Intl.DateTimeFormatOptions} options */
function dateFormat(options) {
  const key = JSON.stringify(options);
  const format =
    dateFormats.get(key) ?? new Intl.DateTimeFormat(LOCALE, { ...options, timeZone: "UTC" });
  dateFormats.set(key, format);
  return format;
}

/**
 * @param {number} month From 1 to 12.
 * @param {"long" | "short"} [length]
 */
function monthName(month, length = "long") {
  return dateFormat({ month: length }).format(Date.UTC(2000, month - 1));
}

/**
 * "21 July 1958", "1–3 July 1958" or "1958": no more exact than the vaguer of the two dates.
 * @param {string} first
 * @param {string} last
 * @param {"long" | "short"} [month]
 */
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

/** @param {string} taken */
function dateAndTime(taken) {
  return [dateSpan(taken, taken), taken.slice(11, 16)].filter(Boolean).join(", ");
}

/**
 * How an album or a trip is labelled, with nothing said twice. Dates that end its title are set
 * apart, because they are what tells it from the next, and a long name would push them out of sight.
 * @param {Album | Trip} event
 * @param {"long" | "short"} [month]
 * @returns {{name: string, dates: string, count: string}}
 */
function labelOf({ title, firstDate, lastDate, photos }, month) {
  const bare = (/** @type {string} */ text) => text.replace(/[\s–-]/g, "");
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
