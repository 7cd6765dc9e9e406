// Shows one picture with crisp zoom and pan, and reads out the texel under the pointer.

import {withChannels} from './channels.js';
import {byId, clamp, contextOf, fill, icon, make} from './dom.js';

/** @typedef {import('./view.js').View} View */
/** @typedef {{left: number, top: number, width: number, height: number}} Box In screen pixels. */

const mostZoom = 256;
const checkerPixels = 10;

export class Stage {
  #canvas = make('canvas', {role: 'img', ariaLabel: 'The texture'});
  #readout = make('div', {className: 'readout', hidden: true});
  #zoomLabel = make('div', {className: 'zoom', hidden: true});
  #notice = make('div', {className: 'notice', hidden: true});
  /** The picture with the view's channels. It is only drawn from: the readout uses the raw texels. */
  #source = make('canvas');
  /** @type {ImageData | undefined} */
  #picture;
  #sourceChannels = '';
  #frame = 0;

  /**
   * @param {string} id
   * @param {View} view
   */
  constructor(id, view) {
    this.view = view;
    this.element = fill(byId(id), this.#canvas, this.#readout, this.#zoomLabel, this.#notice);
    this.element.classList.add('stage');
    /** A cube's net has empty corners, which are not holes. */
    this.checkered = true;
    view.addEventListener('change', () => this.#redraw());
    addEventListener('themechange', () => this.#redraw());
    new ResizeObserver(() => this.#draw()).observe(this.element);
    this.#followPointer();
  }

  /** @param {ImageData} [picture] */
  show(picture) {
    this.#picture = picture;
    this.#sourceChannels = '';
    this.#notice.hidden = true;
    this.element.classList.remove('waiting');
    this.#draw();
  }

  /**
   * @param {string} title
   * @param {Node[]} reasons
   */
  showFailure(title, reasons) {
    this.show();
    fill(this.#notice, icon('alert'), make('h1', {}, title), make('div', {}, ...reasons)).hidden = false;
  }

  /** Dims the picture until the next one is shown. */
  wait() {
    this.element.classList.add('waiting');
  }

  /**
   * @param {number} zoom Screen pixels to a texel.
   * @param {{x: number, y: number}} anchor The point of the picture that stays where it is.
   */
  zoomTo(zoom, anchor = this.view.centre) {
    if (!this.#picture) return;
    const {width, height} = this.#picture;
    const leastZoom = Math.min(1, 32 / Math.max(width, height));
    const widthPixels = clamp(zoom, leastZoom, Math.max(mostZoom, this.#fitZoom())) * width;
    const shrink = (this.#zoom() * width) / widthPixels;
    const {x, y} = this.view.centre;
    this.view.widthPixels = widthPixels;
    this.view.centreOn(anchor.x + (x - anchor.x) * shrink, anchor.y + (y - anchor.y) * shrink);
  }

  /** @param {number} direction To the next power of two, up for 1 and down for -1. */
  zoomStep(direction) {
    this.zoomTo(2 ** (direction * (Math.floor(direction * Math.log2(this.#zoom()) + 1e-6) + 1)));
  }

  /**
   * Pans by whole texels, and reads out the one in the middle.
   * @param {number} across
   * @param {number} down
   */
  nudge(across, down) {
    if (!this.#picture) return;
    const {width, height} = this.#picture;
    const texels = Math.max(1, Math.round(32 / this.#zoom()));
    /** @type {(position: number, side: number, steps: number) => number} */
    const moved = (position, side, steps) =>
      (clamp(Math.floor(position * side) + steps * texels, 0, side - 1) + 0.5) / side;
    const centre = {x: moved(this.view.centre.x, width, across), y: moved(this.view.centre.y, height, down)};
    this.view.set({centre, probe: centre});
  }

  /** A whole number where that fills most of the stage, so that all texels have one size. */
  #fitZoom() {
    const {width = 1, height = 1} = this.#picture ?? {};
    const room = Math.min(this.#canvas.width / width, this.#canvas.height / height) * (this.view.tiled ? 0.4 : 0.94);
    return Math.floor(room) >= room * 0.66 ? Math.floor(room) : room;
  }

  #zoom() {
    return this.view.widthPixels && this.#picture ? this.view.widthPixels / this.#picture.width : this.#fitZoom();
  }

  /** @returns {Box} */
  #box() {
    const width = Math.max(1, Math.round(this.#zoom() * (this.#picture?.width ?? 1)));
    const height = Math.max(1, Math.round(this.#zoom() * (this.#picture?.height ?? 1)));
    const left = Math.round(this.#canvas.width / 2 - this.view.centre.x * width);
    return {left, top: Math.round(this.#canvas.height / 2 - this.view.centre.y * height), width, height};
  }

  /** @param {MouseEvent} event */
  #pointAt({offsetX, offsetY}) {
    const {left, top, width, height} = this.#box();
    return {x: (offsetX * devicePixelRatio + 0.5 - left) / width, y: (offsetY * devicePixelRatio + 0.5 - top) / height};
  }

  #followPointer() {
    const canvas = this.#canvas;
    let held = {x: 0, y: 0};
    canvas.onpointerdown = (event) => {
      held = this.#pointAt(event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      const point = this.#pointAt(event);
      const {x, y} = this.view.centre;
      if (canvas.hasPointerCapture(event.pointerId)) this.view.centreOn(x + held.x - point.x, y + held.y - point.y);
      else this.view.set({probe: point});
    };
    canvas.onpointerleave = () => this.view.set({probe: undefined});
    canvas.ondblclick = () => this.view.fit();
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.zoomTo(this.#zoom() * 2 ** (-clamp(event.deltaY, -120, 120) / 300), this.#pointAt(event));
    }, {passive: false});
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const picture = this.#picture;
    const bounds = this.element.getBoundingClientRect();
    const [width, height] = [bounds.width, bounds.height].map((side) => Math.round(side * devicePixelRatio));
    if (width !== this.#canvas.width || height !== this.#canvas.height) Object.assign(this.#canvas, {width, height});
    const context = contextOf(this.#canvas);
    context.clearRect(0, 0, width, height);
    this.#readout.hidden = this.#zoomLabel.hidden = !picture;
    if (!picture || bounds.width === 0) return;

    if (this.#sourceChannels !== this.view.channels) {
      this.#sourceChannels = this.view.channels;
      Object.assign(this.#source, {width: picture.width, height: picture.height});
      contextOf(this.#source).putImageData(withChannels(picture, this.view.channels), 0, 0);
    }
    const box = this.#box();
    context.imageSmoothingEnabled = this.#zoom() < 1;
    context.imageSmoothingQuality = 'high';
    context.fillStyle = this.#checkerboard(context);
    const repeats = this.view.tiled ? [-2, -1, 0, 1, 2] : [0];
    for (const top of repeats.map((row) => box.top + row * box.height)) {
      for (const left of repeats.map((column) => box.left + column * box.width)) {
        if (this.checkered) context.fillRect(left, top, box.width, box.height);
        context.drawImage(this.#source, left, top, box.width, box.height);
      }
    }
    this.#zoomLabel.textContent = `${Math.round(this.#zoom() * 100)}%`;
    this.#readOut(context, picture, box);
  }

  /** @param {CanvasRenderingContext2D} context */
  #checkerboard(context) {
    const side = Math.round(checkerPixels * devicePixelRatio);
    const squares = contextOf(make('canvas', {width: 2 * side, height: 2 * side}));
    const style = getComputedStyle(this.element);
    for (const [x, y] of [[0, 0], [0, 1], [1, 0], [1, 1]]) {
      squares.fillStyle = style.getPropertyValue(x === y ? '--check-a' : '--check-b');
      squares.fillRect(x * side, y * side, side, side);
    }
    return /** @type {CanvasPattern} */ (context.createPattern(squares.canvas, 'repeat'));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {ImageData} picture
   * @param {Box} box
   */
  #readOut(context, {width, height, data}, box) {
    const {probe, tiled} = this.view;
    const beyond = tiled ? 2 : 0;
    this.#readout.hidden = !probe || [probe.x, probe.y].some((along) => along < -beyond || along >= 1 + beyond);
    if (!probe || this.#readout.hidden) return;
    const column = Math.floor(probe.x * width);
    const row = Math.floor(probe.y * height);
    const x = (column + beyond * width) % width;
    const y = (row + beyond * height) % height;
    const texel = [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
    const swatch = make('i');
    swatch.style.background = `rgb(${texel.slice(0, 3).join()})`;
    const values = texel.map((value, channel) => `${'RGBA'[channel]} ${String(value).padEnd(3)}`);
    fill(this.#readout, swatch, `${`${x}, ${y}`.padEnd(2 + 2 * String(width).length)}  ${values.join(' ')}`);

    const zoom = box.width / width;
    if (zoom < 8) return;
    const [left, top, side] = [box.left + column * zoom, box.top + row * zoom, zoom].map(Math.round);
    for (const [colour, outset] of /** @type {const} */ ([['#fff', 0.5], ['#000', 1.5]])) {
      context.strokeStyle = colour;
      context.strokeRect(left - outset, top - outset, side + 2 * outset, side + 2 * outset);
    }
  }
}
