// How pictures are looked at: zoom, position, channels and tiling. Stages that share a view move together.

import {clamp, fill, make, press, segments} from './dom.js';
import {arrowKeys} from './keys.js';

/** @typedef {import('./channels.js').Channels} Channels */

/** @type {{value: Channels, text: string, title: string}[]} */
const channelChoices = [
  {value: 'rgba', text: 'RGBA', title: 'Over a checkerboard'},
  {value: 'rgb', text: 'RGB', title: 'Colour without alpha (X)'},
  {value: 'r', text: 'R', title: 'Red alone (R)'},
  {value: 'g', text: 'G', title: 'Green alone (G)'},
  {value: 'b', text: 'B', title: 'Blue alone (B)'},
  {value: 'a', text: 'A', title: 'Alpha alone (A)'},
];

/** Sends `change`. Positions run from 0 to 1 across the picture, so they suit pictures of any size. */
export class View extends EventTarget {
  /** @type {Channels} */
  channels = 'rgba';
  tiled = false;
  /** @type {number | undefined} The picture's width in screen pixels; absent while it is fitted to the stage. */
  widthPixels;
  centre = {x: 0.5, y: 0.5};
  /** @type {{x: number, y: number} | undefined} Where the texel is read out. */
  probe;

  /** @param {Partial<View>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event('change'));
  }

  fit() {
    this.set({widthPixels: undefined, centre: {x: 0.5, y: 0.5}});
  }

  /**
   * Keeps part of the picture in sight.
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    const beyond = this.tiled ? 1 : 0;
    this.set({centre: {x: clamp(x, -beyond, 1 + beyond), y: clamp(y, -beyond, 1 + beyond)}});
  }

  toggleTiling() {
    this.tiled = !this.tiled;
    this.fit();
  }
}

/**
 * @param {HTMLElement} bar
 * @param {import('./stage.js').Stage} stage
 */
export function addViewTools(bar, stage) {
  const {view} = stage;
  const channels = segments('Channels', channelChoices, (value) => view.set({channels: value}));
  /** @type {(text: string, title: string, onclick: () => void) => HTMLButtonElement} */
  const button = (text, title, onclick) => make('button', {className: 'quiet', title, onclick}, text);
  const tile = button('Tile', 'Repeat the picture, to show its seams (T)', () => view.toggleTiling());
  fill(bar, channels.element, make('div', {className: 'segments'}, tile),
    make('div', {className: 'segments'},
      button('−', 'Zoom out (-)', () => stage.zoomStep(-1)),
      button('Fit', 'Fit (0)', () => view.fit()),
      button('1:1', 'One texel to a pixel (1)', () => stage.zoomTo(1)),
      button('+', 'Zoom in (+)', () => stage.zoomStep(1))));
  const show = () => {
    channels.show(view.channels);
    press(tile, view.tiled);
  };
  view.addEventListener('change', show);
  show();
}

/**
 * @param {() => import('./stage.js').Stage} stage Gives the stage that is in front.
 * @returns {import('./keys.js').Binding[]}
 */
export function viewBindings(stage) {
  const toggle = (/** @type {Channels} */ channels) =>
    stage().view.set({channels: stage().view.channels === channels ? 'rgba' : channels});
  return [
    {keys: ['R', 'G', 'B', 'A'], help: 'One channel alone', run: (index) => toggle(channelChoices[2 + index].value)},
    {keys: ['X'], help: 'Colour without alpha', run: () => toggle('rgb')},
    {keys: ['T'], help: 'Tile', run: () => stage().view.toggleTiling()},
    {keys: ['-', '+', '='], help: 'Zoom out, in', run: (index) => stage().zoomStep(index ? 1 : -1)},
    {keys: ['0', '1'], help: 'Fit, actual size', run: (index) => (index ? stage().zoomTo(1) : stage().view.fit())},
    {
      keys: arrowKeys.map((key) => `Shift+${key}`),
      help: 'Pan, reading the middle texel',
      run: (direction) => stage().nudge([-1, 1, 0, 0][direction], [0, 0, -1, 1][direction]),
    },
  ];
}
