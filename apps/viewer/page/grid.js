// A grid of any length. Only the rows on the screen, and one more each way, have elements.

import {selectedKeys} from './catalogue.js';
import {byId, clamp} from './dom.js';
import {Thumbnails} from './thumbnails.js';
import {Tile} from './tile.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

const marginPixels = 8;
const tilePaddingPixels = 12;
const captionPixels = 58;

export class Grid {
  element = byId('grid');
  /** @type {Entry[]} */
  entries = [];
  /** The index of the tile that the keys act on. */
  current = 0;
  columns = 1;
  #sheet = byId('tiles');
  #tileSize = byId('tile-size', HTMLInputElement);
  #alpha = byId('show-alpha', HTMLInputElement);
  #thumbnails = new Thumbnails(() => this.redraw());
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  #tileWidth = 1;
  #tileHeight = 1;
  #frame = 0;

  constructor() {
    this.element.onscroll = this.#alpha.onchange = () => this.redraw();
    this.#tileSize.oninput = () => this.#layOut();
    new ResizeObserver(() => this.#layOut()).observe(this.element);
  }

  /**
   * @param {Entry[]} entries
   * @param {number} current
   */
  show(entries, current) {
    this.current = current;
    this.entries = entries;
    this.#layOut();
  }

  get rowsOnScreen() {
    return Math.max(1, Math.floor(this.element.clientHeight / this.#tileHeight));
  }

  scrollToCurrent() {
    const top = Math.floor(this.current / this.columns) * this.#tileHeight;
    const least = top + this.#tileHeight + 2 * marginPixels - this.element.clientHeight;
    this.element.scrollTop = clamp(this.element.scrollTop, least, top);
    this.redraw();
  }

  /** @param {Element} target */
  indexAt(target) {
    return [...this.#tiles].find(([, tile]) => tile.element.contains(target))?.[0];
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #layOut() {
    const width = this.element.clientWidth - 2 * marginPixels;
    if (width <= 0) return;
    const columns = Math.max(1, Math.round(width / this.#tileSize.valueAsNumber));
    const tileWidth = Math.floor(width / columns);
    const firstShown = (this.element.scrollTop / this.#tileHeight) * this.columns;
    const reflows = tileWidth !== this.#tileWidth || columns !== this.columns;
    this.columns = columns;
    this.#tileWidth = tileWidth;
    this.#tileHeight = tileWidth + captionPixels;

    const {style} = this.#sheet;
    style.setProperty('--tile-width', `${this.#tileWidth}px`);
    style.setProperty('--tile-height', `${this.#tileHeight}px`);
    style.height = `${Math.ceil(this.entries.length / columns) * this.#tileHeight + 2 * marginPixels}px`;
    if (reflows) this.element.scrollTop = Math.round(firstShown / columns) * this.#tileHeight;
    this.#draw();
  }

  #draw() {
    const {scrollTop, clientHeight} = this.element;
    if (clientHeight === 0) return;
    const startOfRow = (/** @type {number} */ row) => clamp(row * this.columns, 0, this.entries.length);
    const topRow = Math.floor(scrollTop / this.#tileHeight);
    const first = startOfRow(topRow - 1);
    const end = startOfRow(Math.ceil((scrollTop + clientHeight) / this.#tileHeight) + 1);

    const spare = [...this.#tiles].filter(([index]) => index < first || index >= end);
    for (const [index] of spare) this.#tiles.delete(index);
    for (let index = first; index < end; index++) {
      this.#place(this.#tiles.get(index) ?? spare.pop()?.[1] ?? new Tile(), index);
    }
    for (const [, tile] of spare) tile.element.remove();

    this.element.classList.toggle('selecting', selectedKeys().size > 0);
    this.element.setAttribute('aria-activedescendant', `tile-${this.current}`);
    const wanted = [...this.entries.slice(startOfRow(topRow), end), ...this.entries.slice(first, startOfRow(topRow))];
    this.#thumbnails.want(wanted, (this.#tileWidth - tilePaddingPixels) * devicePixelRatio);
  }

  /**
   * @param {Tile} tile
   * @param {number} index
   */
  #place(tile, index) {
    const entry = this.entries[index];
    const {element} = tile;
    this.#tiles.set(index, tile);
    tile.show(entry, this.#thumbnails.pictureOf(entry), this.#alpha.checked);
    element.id = `tile-${index}`;
    element.setAttribute('aria-posinset', String(index + 1));
    element.setAttribute('aria-setsize', String(this.entries.length));
    element.setAttribute('aria-selected', String(selectedKeys().has(entry.key)));
    element.classList.toggle('current', index === this.current);
    element.style.left = `${marginPixels + (index % this.columns) * this.#tileWidth}px`;
    element.style.top = `${marginPixels + Math.floor(index / this.columns) * this.#tileHeight}px`;
    if (!element.isConnected) this.#sheet.append(element);
  }
}
