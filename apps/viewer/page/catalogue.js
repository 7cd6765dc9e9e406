// The textures in the places that the state names, and what is known of each.

import {get, listings, Outdated, post, resultOf, showError} from './server.js';
import {rememberPlace} from './settings.js';
import {onChange, redraw, remembered, state, update} from './state.js';
import {lastPart, messageOf} from './words.js';

/**
 * @typedef {object} Entry
 * @property {number} id Its place in the listing, by which the server knows it.
 * @property {string} key How the state names it. Unlike the id, this outlasts a new listing.
 * @property {string} path Below the folder or archive that was opened.
 * @property {string} name
 * @property {string} searchText
 * @property {Summary} [summary] Absent until the header has been read.
 * @property {Purpose | null} [purpose] Absent until the models have been read.
 * @property {Finding[]} [checked] What the last full check found.
 */

// The first piece is small, so that the first screen gets its captions at once.
const firstPieceEntries = 100;
const pieceEntries = 2000;
const mostPaths = 20;

/** @type {Listing} */
const nothing = {
  serial: 0, roots: [], places: [], textures: [], override_folder: '', is_plain_folder: false,
  problems: {counts: {}, records: [], meanings: {}},
};

/** One kind of work on the server. Starting it again stops the earlier run, which then changes nothing. */
class Work {
  /** What it is doing, for people. Empty while it rests. */
  text = '';
  #controller = new AbortController();

  /**
   * @param {string} text
   * @param {(signal: AbortSignal, advance: (done: number, total: number) => void) => Promise<void>} run
   * @param {(error: unknown) => void} onFailure
   */
  async start(text, run, onFailure = showError) {
    this.stop();
    const {signal} = (this.#controller = new AbortController());
    this.text = `${text}…`;
    await run(signal, (done, total) => {
      if (total > 0) this.text = `${text}… ${Math.floor((100 * done) / total)}%`;
      redraw();
    }).catch((error) => signal.aborted || onFailure(error));
    if (signal.aborted) return;
    this.text = '';
    redraw();
  }

  stop() {
    if (this.text) this.#controller.abort();
    this.text = '';
  }
}

class Catalogue {
  listing = nothing;
  /** @type {Entry[]} */
  entries = [];
  /** @type {Health | undefined} The last check. It stands in while the next one runs. */
  health;
  /** Why nothing could be listed. */
  failure = '';
  /** Grows whenever the entries, or what is known of them, change. */
  version = 0;
  opening = new Work();
  describing = new Work();
  checking = new Work();
  /** @type {Map<string, Entry>} */
  #byKey = new Map();
  #asked = {places: '', game: '', check: ''};
  #listedGame = '';
  /** @type {(() => void)[]} */
  #waiting = [];

  /** Whether the entries are those of the state, and enough is known of them for its filters. */
  get isSettled() {
    return !this.opening.text && (state.filter.length === 0 || !(this.describing.text || this.checking.text));
  }

  /** Starts whatever work the state calls for. */
  keepUp() {
    const places = JSON.stringify([state.open, state.drop]);
    if (places !== this.#asked.places) this.#forget();
    if (places !== this.#asked.places || state.game !== this.#asked.game) {
      Object.assign(this.#asked, {places, game: state.game});
      this.#list();
    }
    const wantsCheck = (state.checked || this.health) && this.listing.serial && !this.opening.text;
    const check = JSON.stringify([this.listing.serial, state.prefer]);
    if (wantsCheck && check !== this.#asked.check) {
      this.#asked.check = check;
      this.#check();
    }
    if (this.isSettled) for (const resume of this.#waiting.splice(0)) resume();
  }

  /** Lists the same places again. A texture that is still there keeps its entry. */
  refresh() {
    this.#list();
    redraw();
  }

  stop() {
    const wasOpening = this.opening.text;
    this.opening.stop();
    if (!wasOpening) this.#forgetCheck();
    this.#asked.game = this.#listedGame;
    if (!this.listing.serial) update({open: [], drop: 0, screen: 'start'});
    else update(wasOpening ? {game: this.#listedGame} : {checked: false});
  }

  /**
   * Makes a request that must not be dropped. It is made again if it turns out that files have changed meanwhile.
   * @template Reply
   * @param {() => Promise<Reply>} request
   * @returns {Promise<Reply>}
   */
  async whenSettled(request) {
    const settled = () => new Promise((resume) => (this.isSettled ? resume(0) : this.#waiting.push(() => resume(0))));
    await settled();
    return request().catch((error) => (error instanceof Outdated ? settled().then(request) : Promise.reject(error)));
  }

  /** @param {string} key */
  find(key) {
    return this.#byKey.get(key);
  }

  /** @param {Entry} entry */
  has(entry) {
    return this.entries[entry.id] === entry;
  }

  /**
   * Names an entry in a request.
   * @param {Entry} entry
   */
  address(entry) {
    return {listing: this.listing.serial, id: entry.id};
  }

  #forget() {
    this.describing.stop();
    this.#forgetCheck();
    this.listing = nothing;
    this.entries = [];
    this.#byKey.clear();
  }

  #forgetCheck() {
    this.checking.stop();
    this.health = undefined;
    this.#asked.check = '';
    for (const entry of this.entries) entry.checked = undefined;
    this.version++;
  }

  #list() {
    const {open, drop, game} = state;
    this.failure = '';
    if (open.length === 0 && !drop) return this.opening.stop();
    this.opening.start('Opening', async (signal) => {
      /** @type {Listing} */
      const listing = await resultOf({serial: await post('open', {open, drop, game})}, () => {}, signal);
      this.#listedGame = game;
      this.#show(listing);
      const {places, textures} = listing;
      if (textures.length > 0 && places.length > 0 && places.length <= mostPaths) rememberPlace({open: places, game});
    }, (error) => {
      this.#forget();
      this.failure = messageOf(error);
    });
  }

  /** @param {Listing} listing */
  #show(listing) {
    const earlier = this.#byKey;
    this.#byKey = new Map();
    // Places that were opened together can hold the same path.
    /** @type {Map<string, number>} */
    const uses = new Map();
    this.entries = listing.textures.map((path, id) => {
      const use = (uses.get(path) ?? 0) + 1;
      uses.set(path, use);
      const key = use > 1 ? `${path}/${use}` : path;
      const entry = earlier.get(key) ?? {id, key, path, name: lastPart(path), searchText: path.toLowerCase()};
      this.#byKey.set(key, entry);
      return Object.assign(entry, {id});
    });
    this.listing = listing;
    this.version++;
    this.checking.stop();
    this.#describe();
  }

  #describe() {
    const {listing, entries} = this;
    this.describing.start('Reading headers and models', async (signal, advance) => {
      let done = 0;
      for (const [route, field] of /** @type {const} */ ([['summaries', 'summary'], ['purposes', 'purpose']])) {
        for (let first = 0; first < entries.length; ) {
          const count = done ? pieceEntries : firstPieceEntries;
          const piece = await get(route, {listing: listing.serial, first, count});
          signal.throwIfAborted();
          for (const value of piece) entries[first++][field] = value;
          this.version++;
          advance((done += piece.length), 2 * entries.length);
        }
      }
    });
  }

  #check() {
    const form = {listing: this.listing.serial, prefer: state.prefer};
    this.checking.start('Checking', async (signal, advance) => {
      /** @type {Health} */
      const health = await resultOf({serial: await post('check', form)}, (job) => advance(job.done, job.total), signal);
      for (const entry of this.entries) entry.checked = [];
      for (const record of health.records) {
        if (record.id === undefined) continue;
        this.entries[record.id].checked = record.findings;
        record.key = this.entries[record.id].key;
      }
      this.health = health;
      this.version++;
    });
  }
}

export const catalogue = new Catalogue();

/** @param {Entry} entry */
export const findingsOf = (entry) => entry.checked ?? entry.summary?.findings ?? [];

export const selectedKeys = remembered(() => [state.selection], () => new Set(state.selection));

onChange(() => catalogue.keepUp());

listings.addEventListener('outdated', (event) => {
  const serial = /** @type {CustomEvent} */ (event).detail;
  if (serial === catalogue.listing.serial && !catalogue.opening.text) catalogue.refresh();
});

addEventListener('pagehide', () => {
  for (const work of [catalogue.opening, catalogue.checking]) work.stop();
});
