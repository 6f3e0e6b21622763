// What counts as a match between a typed word and a photo's text.

/**
 * Many short texts in one string, so that one pass of a pattern searches them all.
 * @typedef {{text: string, ends: Uint32Array}} SearchLines
 */

const SEARCH_MONTHS = [
  ...["january", "february", "march", "april", "may", "june"],
  ...["july", "august", "september", "october", "november", "december"],
];

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const FOLDED_LETTERS = {
  ...{ ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l" },
  ...{ đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" },
};

/** Accents, the optional vowels of Hebrew and Arabic, soft hyphens, and emoji's style selectors. */
const FOLDED_MARKS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|[\ufe0e-\ufe0f]|\u00ad/g;

/** Scripts that put no spaces between words. Hangul is joined to its particles. */
const SEARCH_UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

/**
 * @param {string} text
 * @returns {string} Without case or accents.
 */
function foldText(text) {
  const special = new RegExp(`[${Object.keys(FOLDED_LETTERS).join("")}]`, "g");
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(FOLDED_MARKS, "")
    .replace(special, (letter) => FOLDED_LETTERS[letter]);
}

/**
 * @param {string} lines
 * @returns {SearchLines}
 */
function foldLines(lines) {
  const text = `${foldText(lines)}\n`;
  const ends = [];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) ends.push(end);
  return { text, ends: Uint32Array.from(ends) };
}

/**
 * @param {string} date A year, a month, a day, or "".
 * @returns {string} Such as "2019-07-02 2 july".
 */
function searchableDate(date) {
  const [, month, day] = date.split("-").map(Number);
  return [date, day, SEARCH_MONTHS[month - 1]].filter(Boolean).join(" ");
}

/**
 * Ties a day to its month, or "2 july" would find the 21st, and all of July 2019.
 * @param {string} words
 * @returns {string}
 */
function tieDaysToMonths(words) {
  /** @type {(whole: string, day: string, month: string) => string} */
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

/**
 * One pattern for each typed word. Punctuation inside a word stands for any, or for none.
 * @param {string} words
 * @returns {SearchTerm[]}
 */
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

/** @typedef {{pattern: RegExp, startsWith: ReturnType<typeof characterKind>}} SearchTerm */

/**
 * A word is a run of one kind, so "IMG1234" holds two, and any "other" character starts one.
 * @param {string} character
 * @returns {"letter" | "digit" | "other"}
 */
function characterKind(character) {
  if (character >= "a" && character <= "z") return "letter";
  if (character >= "0" && character <= "9") return "digit";
  if (character < "\u0080" || SEARCH_UNSPACED.test(character)) return "other";
  return /[\p{L}\p{M}]/u.test(character) ? "letter" : "other";
}

/**
 * @param {SearchLines} lines
 * @param {SearchTerm} term
 * @returns {Uint8Array} 1 for each line in which the term starts a word.
 */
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
