// The textures that are open, what is known of each, and which are selected.

import {get, post} from './server.js';
import {lastPart} from './words.js';

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} path Below the folder or archive that was opened.
 * @property {string} name
 * @property {string} searchText
 * @property {Summary} [summary] Absent until the header has been read.
 * @property {Finding[]} [checked] What a full check found.
 */

// The first piece is small, so that the first screen gets its captions at once.
const firstPieceEntries = 100;
const pieceEntries = 2000;

/** Sends `listed` when the entries are replaced, and `described` when more is known of them. */
class Catalogue extends EventTarget {
  /** @type {Listing} */
  listing = {serial: 0, roots: [], dropped: false, game: '', textures: [], problems: []};
  /** @type {Entry[]} */
  entries = [];
  /** @type {Set<Entry>} */
  selection = new Set();
  /** How many entries have had their headers read. */
  described = 0;

  async load() {
    this.#show(await get('listing'), []);
  }

  /** @param {{paths: string[]} | {drop: number}} source */
  async open(source) {
    this.#show(await post('open', {...source, game: this.listing.game}), []);
  }

  /**
   * Lists the same places again. A texture that is still there keeps its entry.
   * @param {Entry[]} changed Those for which an earlier check no longer holds.
   */
  async refresh(changed = this.entries, game = this.listing.game) {
    for (const entry of changed) entry.checked = undefined;
    this.#show(await post('open', {game}), this.entries);
  }

  /** Replaces what the headers showed with the findings of a full check, and gives the command for that. */
  async check() {
    const {listing, entries} = this;
    /** @type {{findings: Finding[][], problems: PathFindings[], command: string[]}} */
    const report = await post('check', {listing: listing.serial});
    entries.forEach((entry, id) => {
      entry.checked = report.findings[id];
      entry.summary = {...entry.summary, findings: entry.checked};
    });
    listing.problems = report.problems;
    this.dispatchEvent(new Event('described'));
    return report.command;
  }

  /**
   * Names an entry in a request.
   * @param {Entry} entry
   */
  address(entry) {
    return {listing: this.listing.serial, id: entry.id};
  }

  /** @param {Entry} entry */
  has(entry) {
    return this.entries[entry.id] === entry;
  }

  /**
   * @param {Listing} listing
   * @param {Entry[]} earlier
   */
  #show(listing, earlier) {
    // Places that were opened together can hold the same path.
    /** @type {Map<string, Entry[]>} */
    const byPath = new Map();
    for (const entry of earlier) byPath.set(entry.path, [...(byPath.get(entry.path) ?? []), entry]);
    this.entries = listing.textures.map((path, id) => {
      const entry = byPath.get(path)?.shift() ?? {id, path, name: lastPart(path), searchText: path.toLowerCase()};
      return Object.assign(entry, {id});
    });
    this.listing = listing;
    this.selection = new Set([...this.selection].filter((entry) => this.has(entry)));
    this.described = 0;
    this.#describe().catch((error) => {
      if (listing === this.listing) throw error;
    });
    this.dispatchEvent(new CustomEvent('listed', {detail: {refreshed: earlier.length > 0}}));
  }

  async #describe() {
    const {listing, entries} = this;
    while (this.described < entries.length) {
      const count = this.described ? pieceEntries : firstPieceEntries;
      /** @type {Summary[]} */
      const summaries = await get('summaries', {listing: listing.serial, first: this.described, count});
      if (listing !== this.listing) return;
      for (const {shape, findings} of summaries) {
        const entry = entries[this.described++];
        entry.summary = {shape, findings: entry.checked ?? findings};
      }
      this.dispatchEvent(new Event('described'));
    }
  }
}

export const catalogue = new Catalogue();
