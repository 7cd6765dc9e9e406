// Fetches the thumbnails that are wanted now, a few at a time, and keeps the most recent.

import {catalogue} from './catalogue.js';
import {getPictures, Outdated} from './server.js';
import {messageOf} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */
/** @typedef {{picture: ImageData | string, version: string}} Thumbnail A string says why there is no picture. */

const batchEntries = 12;
const parallelRequests = 3;
const cacheBytes = 128 << 20;

export class Thumbnails {
  /** @type {Map<Entry, Thumbnail>} Oldest first. */
  #cache = new Map();
  /** @type {Set<Entry>} */
  #loading = new Set();
  /** @type {Entry[]} */
  #wanted = [];
  #requests = 0;
  #side = 128;
  #onLoad;

  /** @param {() => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  /**
   * After a change of listing or size, the old picture stands in until the new one comes.
   * @param {Entry} entry
   */
  pictureOf(entry) {
    return this.#cache.get(entry)?.picture;
  }

  /**
   * Drops every earlier wish that has not been sent, so that fast scrolling builds up no queue.
   * @param {Entry[]} entries The most urgent first.
   * @param {number} sidePixels
   */
  want(entries, sidePixels) {
    this.#side = Math.min(512, Math.ceil(sidePixels / 32) * 32);
    this.#wanted = entries;
    this.#sendRequests();
  }

  get #version() {
    return `${catalogue.listing.serial}:${this.#side}`;
  }

  #sendRequests() {
    const missing = this.#wanted.filter((entry) =>
      catalogue.has(entry) && !this.#loading.has(entry) && this.#cache.get(entry)?.version !== this.#version);
    while (missing.length > 0 && this.#requests < parallelRequests) this.#load(missing.splice(0, batchEntries));
  }

  /** @param {Entry[]} batch */
  async #load(batch) {
    const version = this.#version;
    const query = {listing: catalogue.listing.serial, ids: batch.map(({id}) => id).join(), side: this.#side};
    for (const entry of batch) this.#loading.add(entry);
    this.#requests++;
    /** @type {(error: unknown) => Thumbnail['picture'][]} */
    const inPlaceOfPictures = (error) =>
      batch.map((entry) => (error instanceof Outdated ? this.pictureOf(entry) ?? '' : messageOf(error)));
    const pictures = await getPictures('thumbnails', query).catch(inPlaceOfPictures);
    this.#requests--;
    batch.forEach((entry, index) => {
      this.#loading.delete(entry);
      if (version !== this.#version) return;
      this.#cache.delete(entry);
      this.#cache.set(entry, {picture: pictures[index], version});
    });
    this.#evict();
    this.#onLoad();
    this.#sendRequests();
  }

  #evict() {
    const wanted = new Set(this.#wanted);
    for (const entry of this.#cache.keys()) {
      if (this.#cache.size * this.#side ** 2 * 4 <= cacheBytes) return;
      if (!wanted.has(entry)) this.#cache.delete(entry);
    }
  }
}
