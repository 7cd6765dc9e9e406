// Chooses which level, face or frame of a texture is on a stage, and plays flipbooks.

import {byId, clamp, fill, make, segments} from './dom.js';
import {getPictures, latestOnly} from './server.js';
import {messageOf, sizeText} from './words.js';

/** @typedef {import('./server.js').Query} Query */

const faceNames = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];
/** Stands for all layers at once: a cube's net, or the sheet that holds the frames. */
const overview = -1;
const largestNetFace = 2048;
const defaultFps = 10;
const cacheBytes = 256 << 20;

/** @param {Shape} shape */
function firstLayerOf(shape) {
  return shape.layout === 'cube' && shape.width <= largestNetFace ? overview : 0;
}

export class Surfaces {
  #stage;
  #address;
  #shape;
  #frames;
  #fps;
  #isSheet;
  #layer;
  #level = 0;
  #timer = 0;
  #closed = false;
  /** @type {Map<string, ImageData | string>} */
  #cache = new Map();
  /** @type {(() => void)[]} Each brings a control up to date. */
  #controls = [];

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {Query} address
   * @param {Shape} shape
   * @param {Details} details
   */
  constructor(stage, address, shape, {sheet_frames, fps}) {
    this.#stage = stage;
    this.#address = address;
    this.#shape = shape;
    this.#isSheet = sheet_frames !== undefined;
    this.#frames = sheet_frames ?? (shape.layout === 'flipbook' ? shape.layers : 0);
    this.#fps = fps && fps > 0 ? fps : undefined;
    this.#layer = firstLayerOf(shape);
    const faceControls = shape.layout === 'cube' ? this.#faceControls() : [];
    fill(byId('layers'), ...(this.#frames ? this.#frameControls() : faceControls));
    fill(byId('levels'), ...this.#levelControls());
    if (this.#frames && this.#fps) this.togglePlaying();
    this.#update();
  }

  close() {
    this.#closed = true;
    this.#pause();
  }

  /** @param {number} step */
  stepLevel(step) {
    this.#chooseLevel(clamp(this.#level + step, 0, this.#shape.levels - 1));
  }

  /** @param {number} step */
  stepLayer(step) {
    const first = firstLayerOf(this.#shape);
    const count = (this.#frames || this.#shape.layers) - first;
    this.#chooseLayer(first + ((this.#layer - first + step + count) % count));
  }

  togglePlaying() {
    if (this.#timer || !this.#frames) return this.#chooseLayer(this.#layer);
    if (this.#isSheet) this.#level = 0;
    const fps = this.#fps ?? defaultFps;
    const start = performance.now() - (Math.max(0, this.#layer) * 1000) / fps;
    // The clock decides the frame, so that a slow screen drops frames and keeps the pace.
    const tick = () => {
      const frame = Math.floor(((performance.now() - start) * fps) / 1000) % this.#frames;
      this.#timer = requestAnimationFrame(tick);
      if (frame === this.#layer) return;
      this.#layer = frame;
      this.#update();
    };
    tick();
    this.#update();
  }

  #pause() {
    cancelAnimationFrame(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} layer */
  #chooseLayer(layer) {
    this.#pause();
    this.#layer = layer;
    if (this.#isSheet && layer !== overview) this.#level = 0;
    this.#update();
  }

  /** @param {number} level A sheet's levels belong to the whole sheet, not to its frames. */
  #chooseLevel(level) {
    this.#level = level;
    if (this.#isSheet) this.#chooseLayer(overview);
    else this.#update();
  }

  #update() {
    for (const update of this.#controls) update();
    this.#show();
  }

  #show = latestOnly(async () => {
    const isOverview = this.#layer === overview;
    const query = {...this.#address, level: this.#level, ...(isOverview ? {} : {layer: this.#layer})};
    const key = `${this.#layer}:${this.#level}`;
    const surface = this.#cache.get(key) ?? (await getPictures('surface', query).then(([first]) => first, messageOf));
    if (this.#closed) return;
    const layerBytes = this.#shape.width * this.#shape.height * 4;
    if ((this.#cache.size + 1) * layerBytes <= cacheBytes) this.#cache.set(key, surface);
    this.#stage.checkered = !isOverview || this.#isSheet;
    if (typeof surface === 'object') this.#stage.show(surface);
    else this.#stage.showFailure('This cannot be shown', [make('p', {}, surface)]);
  });

  #faceControls() {
    const faces = faceNames.map((text, value) => ({value, text}));
    const net = firstLayerOf(this.#shape) === overview ? [{value: overview, text: 'Net'}] : [];
    const buttons = segments('Face', [...net, ...faces], (layer) => this.#chooseLayer(layer));
    this.#controls.push(() => buttons.show(this.#layer));
    return [make('span', {className: 'muted'}, 'Face'), buttons.element];
  }

  #frameControls() {
    const play = make('button', {id: 'play', title: 'Space', onclick: () => this.togglePlaying()});
    const slider = make('input', {type: 'range', min: '0', max: String(this.#frames - 1), ariaLabel: 'Frame'});
    const position = make('output', {id: 'frame'});
    const sheet = segments('Sheet', [{value: overview, text: 'Sheet'}], (layer) => this.#chooseLayer(layer));
    slider.oninput = () => this.#chooseLayer(slider.valueAsNumber);
    this.#controls.push(() => {
      play.textContent = this.#timer ? 'Pause' : 'Play';
      slider.value = String(this.#layer);
      position.value = this.#layer === overview ? '' : `Frame ${this.#layer}${this.#fps ? ` · ${this.#fps} fps` : ''}`;
      sheet.show(this.#layer);
    });
    return [play, slider, position, this.#isSheet && sheet.element];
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
