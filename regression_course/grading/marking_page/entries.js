// What each marker has typed: in this browser, and in the record that the page was made from.

/**
 * @typedef {{key: string, marker: string, field: string, value: any, time: number}} Entry
 * @typedef {{points?: number | null, comment?: string, ticks?: boolean[],
 *   overrules?: Record<string, number>}} Opinion
 */

const PREFIX = "entry ";
/** Return a marker's name without what may differ each time that they type it. */
const plain = (/** @type {string} */ name) =>
  name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
/** Return the name under which localStorage keeps an entry. */
const placeOf = (/** @type {Entry} */ { key, marker, field }) =>
  PREFIX + JSON.stringify([key, plain(marker), field]);

/** The values that markers have typed, kept in the browser's localStorage. */
export class Entries {
  /** Each marker's latest entry for each field, by answer. @type {Map<string, Map<string, Entry>>} */
  #latest = new Map();
  /** The first spelling of each marker's name. @type {Map<string, string>} */
  #spellings = new Map();
  #recorded;
  #keys;

  /** @param {Entry[]} recorded @param {string[]} keys of the answers on this page */
  constructor(recorded, keys) {
    this.#recorded = new Map(recorded.map((entry) => [placeOf(entry), entry.time]));
    this.#keys = new Set(keys);
    for (const entry of recorded) this.#take(entry);
    this.readBrowser();
  }

  /** Return a marker's name as it was first spelt: "anna" is "Anna". @param {string} name */
  spelt(name) {
    return this.#spellings.get(plain(name)) ?? name;
  }

  /** Read the entries in localStorage, to which another tab may have added. */
  readBrowser() {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) this.#take(JSON.parse(localStorage[name]));
    }
  }

  /**
   * Store what a marker has just typed for an answer.
   * @param {string} key @param {string} marker @param {Opinion} change
   */
  keep(key, marker, change) {
    for (const [field, value] of Object.entries(change)) {
      const entry = { key, marker, field, value, time: Date.now() };
      // The clock of the same marker's other computer may be ahead.
      entry.time = Math.max(
        entry.time,
        (this.#latest.get(key)?.get(placeOf(entry))?.time ?? 0) + 1,
      );
      localStorage[placeOf(entry)] = JSON.stringify(entry);
      this.#take(entry);
    }
  }

  /**
   * Return each marker's latest values for an answer.
   * @param {string} key @returns {Map<string, Opinion>}
   */
  on(key) {
    const opinions = new Map();
    for (const { marker, field, value } of this.#latest.get(key)?.values() ?? []) {
      const name = this.spelt(marker);
      const respelt = () => Object.entries(value).map(([who, theirs]) => [this.spelt(who), theirs]);
      const said = field === "overrules" ? Object.fromEntries(respelt()) : value;
      opinions.set(name, { ...opinions.get(name), [field]: said });
    }
    return opinions;
  }

  /** Return each marker's points for an answer. @param {string} key @returns {[string, number][]} */
  pointsOn(key) {
    return [...this.on(key)].flatMap(([marker, { points }]) =>
      typeof points === "number" ? [/** @type {[string, number]} */ ([marker, points])] : [],
    );
  }

  /**
   * Return whether an answer has one agreed mark, by the rule in record/typed_marks.py.
   * @param {string} key
   */
  isMarked(key) {
    const [opinions, given] = [this.on(key), this.pointsOn(key)];
    const standing = given.filter(([marker, points]) =>
      given.every(([other, theirs]) =>
        [points, opinions.get(marker)?.overrules?.[other]].includes(theirs),
      ),
    );
    return new Set(standing.map(([, points]) => points)).size === 1;
  }

  /**
   * Return whether this marker has given an answer other points than somebody else has.
   * @param {string} key @param {string} marker
   */
  differsOn(key, marker) {
    const mine = this.on(key).get(marker)?.points;
    return mine != null && this.pointsOn(key).some(([, points]) => points !== mine);
  }

  markers() {
    return [...this.#spellings.values()];
  }

  all() {
    return [...this.#latest.values()].flatMap((entries) => [...entries.values()]);
  }

  /** Return the entries that are newer than the record from which this page was made. */
  notYetRecorded() {
    return this.all().filter((entry) => entry.time > (this.#recorded.get(placeOf(entry)) ?? 0));
  }

  /** Keep an entry if its answer is on this page, unless a later one is kept. @param {Entry} entry */
  #take(entry) {
    if (!this.#keys.has(entry.key)) return;
    this.#spellings.set(plain(entry.marker), this.spelt(entry.marker));
    const entries = this.#latest.get(entry.key) ?? new Map();
    if (entry.time >= (entries.get(placeOf(entry))?.time ?? 0)) entries.set(placeOf(entry), entry);
    this.#latest.set(entry.key, entries);
  }
}
