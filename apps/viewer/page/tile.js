// One texture in the gallery.

import {catalogue, findingsOf} from './catalogue.js';
import {withChannels} from './channels.js';
import {fill, icon, make} from './dom.js';
import {worstSeverity} from './findings.js';
import {bytesText, sizeText} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

export class Tile {
  #picture = make('div', {className: 'picture'});
  #name = make('div', {className: 'name clipped'});
  #caption = make('div', {className: 'small clipped shape'});
  #memory = make('div', {className: 'small clipped memory'});
  #badges = make('div', {className: 'badges'});
  #canvas = make('canvas');
  // This keeps the canvas in main memory, where a hundred small ones are cheaper than on the graphics card.
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d', {willReadFrequently: true}));
  /** @type {{entry?: Entry, version?: number, picture?: ImageData | string, alpha?: boolean}} */
  #shown = {};
  element = make('div', {className: 'tile', role: 'option'},
    this.#picture, this.#name, this.#caption, this.#memory, this.#badges,
    make('span', {className: 'tick'}, icon('tick')));

  /**
   * @param {Entry} entry
   * @param {ImageData | string | undefined} picture
   * @param {boolean} alpha
   */
  show(entry, picture, alpha) {
    const shown = this.#shown;
    this.#shown = {entry, version: catalogue.version, picture, alpha};
    if (shown.entry !== entry || shown.version !== catalogue.version) this.#describe(entry);
    if (shown.picture !== picture || shown.alpha !== alpha) this.#paint(picture, alpha);
  }

  /** @param {Entry} entry */
  #describe(entry) {
    const {name, path, summary, purpose} = entry;
    const shape = summary?.shape;
    const findings = findingsOf(entry);
    const severity = worstSeverity(findings);
    this.#name.textContent = name;
    this.#caption.textContent = shape ? `${sizeText(shape)} · ${shape.format}` : summary ? 'cannot be read' : '';
    this.#memory.textContent = shape ? [bytesText(shape.memory_bytes), purpose?.role ?? []].flat().join(' · ') : '';
    this.element.title = [path, ...findings.map(({message}) => message)].join('\n');
    this.#canvas.classList.toggle('net', shape?.layout === 'cube');
    fill(this.#badges,
      shape?.layout === 'cube' && make('span', {}, 'cube'),
      shape?.layout === 'flipbook' && make('span', {}, `${shape.layers} frames`),
      purpose?.is_hidden && make('span', {}, 'hidden'),
      shape && severity && make('span', {className: severity}, severity));
  }

  /**
   * @param {ImageData | string | undefined} picture
   * @param {boolean} alpha
   */
  #paint(picture, alpha) {
    if (typeof picture !== 'object') {
      fill(this.#picture, picture && make('p', {}, icon('alert'), picture));
      return;
    }
    const {width, height} = picture;
    const side = Math.max(width, height);
    const canvas = Object.assign(this.#canvas, {width, height});
    Object.assign(canvas.style, {width: `${(100 * width) / side}%`, height: `${(100 * height) / side}%`});
    canvas.classList.toggle('coarse', side <= 64);
    this.#context.putImageData(withChannels(picture, alpha ? 'rgba' : 'rgb'), 0, 0);
    fill(this.#picture, canvas);
  }
}
