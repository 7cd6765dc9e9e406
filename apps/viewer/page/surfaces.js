// Puts on a stage the level, face or frame that the state names, and plays flipbooks.

import {byId, clamp, fill, make, segments} from './dom.js';
import {getPictures, latestOnly, reasonOf} from './server.js';
import {state, update} from './state.js';
import {sizeText} from './words.js';

/** @typedef {import('./server.js').Query} Query */

const faceNames = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];
const largestNetFace = 2048;
const defaultFps = 10;
const cacheBytes = 256 << 20;

export class Surfaces {
  #stage;
  #address;
  #shape;
  #fps;
  /** Whether the frames or faces are cut from one picture. Its levels then belong to the whole of it. */
  #isSheet;
  #frames;
  #tints;
  /** The values that the state's layer can have, in the order of the keys. */
  #layers;
  #playedFrame = 0;
  #timer = 0;
  #closed = false;
  #wanted = '';
  /** @type {Map<string, ImageData | string>} */
  #cache = new Map();
  /** @type {(() => void)[]} Each brings a control up to date. */
  #controls = [];

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Query} address
   * @param {Shape} shape
   * @param {Details} details
   * @param {import('./tints.js').Tints} [tints]
   */
  constructor(stage, address, shape, {sheet, fps}, tints) {
    const {layout, layers} = sheet ?? shape;
    this.#stage = stage;
    this.#address = address;
    this.#shape = shape;
    this.#tints = tints;
    this.#isSheet = sheet !== undefined;
    this.#frames = layout === 'flipbook' ? layers : 0;
    this.#fps = fps && fps > 0 ? fps : undefined;
    const net = layout === 'cube' && shape.width <= largestNetFace ? ['net'] : [];
    this.#layers = [...net, ...Array.from({length: layers}, (_, layer) => String(layer))];
    const faceControls = layout === 'cube' ? this.#faceControls() : [];
    fill(byId('layers'), ...(this.#frames ? this.#frameControls() : faceControls),
      this.#isSheet && this.#sheetButton());
    fill(byId('levels'), ...this.#levelControls());
    this.show();
  }

  close() {
    this.#closed = true;
    cancelAnimationFrame(this.#timer);
  }

  get #isPlaying() {
    return this.#frames > 0 && (state.layer === 'play' || (state.layer === '' && this.#fps !== undefined));
  }

  get #layer() {
    if (this.#isPlaying) return String(this.#playedFrame);
    const isKnown = this.#layers.includes(state.layer) || (this.#isSheet && state.layer === 'sheet');
    return isKnown ? state.layer : this.#layers[0];
  }

  get #level() {
    return this.#isSheet && this.#layer !== 'sheet' ? 0 : clamp(Math.floor(state.level), 0, this.#shape.levels - 1);
  }

  /** @param {number} step */
  stepLevel(step) {
    this.#chooseLevel(clamp(this.#level + step, 0, this.#shape.levels - 1));
  }

  /** @param {number} step */
  stepLayer(step) {
    const count = this.#layers.length;
    update({layer: this.#layers[(this.#layers.indexOf(this.#layer) + step + count) % count]});
  }

  togglePlaying() {
    if (!this.#frames) return;
    this.#playedFrame = Number(this.#layer) || 0;
    update({layer: this.#isPlaying ? this.#layer : 'play'});
  }

  show() {
    if (this.#isPlaying && !this.#timer) this.#play();
    for (const showControl of this.#controls) showControl();
    const wanted = [this.#layer, this.#level, state.tint].join();
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#load();
  }

  #play() {
    const fps = this.#fps ?? defaultFps;
    const start = performance.now() - (this.#playedFrame * 1000) / fps;
    // The clock decides the frame, so that a slow screen drops frames and keeps the pace.
    const tick = () => {
      this.#timer = this.#isPlaying ? requestAnimationFrame(tick) : 0;
      const frame = Math.floor(((performance.now() - start) * fps) / 1000) % this.#frames;
      if (frame === this.#playedFrame) return;
      this.#playedFrame = frame;
      this.show();
    };
    this.#timer = requestAnimationFrame(tick);
  }

  /** @param {number} level */
  #chooseLevel(level) {
    update({level, ...(this.#isSheet && {layer: 'sheet'})});
  }

  #load = latestOnly(async () => {
    const [layer, level] = [this.#layer, this.#level];
    const key = `${layer}:${level}`;
    /** @type {ImageData | string} */
    const surface = this.#cache.get(key) ?? (await getPictures('surface', {...this.#address, level, layer})
      .then(([first]) => first, reasonOf));
    if (this.#closed) return;
    const layerBytes = this.#shape.width * this.#shape.height * 4;
    if ((this.#cache.size + 1) * layerBytes <= cacheBytes) this.#cache.set(key, surface);
    this.#stage.checkered = layer !== 'net';
    if (typeof surface === 'object') this.#stage.show(this.#tints?.apply(surface) ?? surface);
    else this.#stage.showFailure('This cannot be shown', [make('p', {}, surface)]);
  });

  /**
   * @param {string} label
   * @param {{value: string, text: string}[]} choices
   */
  #layerButtons(label, choices) {
    const buttons = segments(label, choices, (layer) => update({layer}));
    this.#controls.push(() => buttons.show(this.#layer));
    return buttons.element;
  }

  #sheetButton() {
    return this.#layerButtons('Sheet', [{value: 'sheet', text: 'Sheet'}]);
  }

  #faceControls() {
    const faces = this.#layers.map((value) => ({value, text: faceNames[Number(value)] ?? 'Net'}));
    return [make('span', {className: 'muted'}, 'Face'), this.#layerButtons('Face', faces)];
  }

  #frameControls() {
    const play = make('button', {id: 'play', title: 'Space', onclick: () => this.togglePlaying()});
    const slider = make('input', {type: 'range', min: '0', max: String(this.#frames - 1), ariaLabel: 'Frame'});
    const position = make('output', {id: 'frame'});
    slider.oninput = () => update({layer: slider.value});
    this.#controls.push(() => {
      play.textContent = this.#isPlaying ? 'Pause' : 'Play';
      slider.value = String(Number(this.#layer) || 0);
      position.value = this.#layer === 'sheet' ? '' : `Frame ${this.#layer}${this.#fps ? ` · ${this.#fps} fps` : ''}`;
    });
    return [play, slider, position];
  }

  #levelControls() {
    const {width, height, levels} = this.#shape;
    const sizeAt = (/** @type {number} */ level) =>
      sizeText({width: Math.max(1, width >> level), height: Math.max(1, height >> level)});
    const choices = Array.from({length: levels}, (_, value) => ({value, text: String(value), title: sizeAt(value)}));
    const buttons = segments('Mip level', choices, (level) => this.#chooseLevel(level));
    const size = make('output');
    this.#controls.push(() => {
      buttons.show(this.#level);
      size.value = sizeAt(this.#level);
    });
    return [make('span', {className: 'muted'}, 'Mip'), buttons.element, size];
  }
}
