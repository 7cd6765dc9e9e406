// The page's one state. It is kept in the address, so that Reload, Back and Forward bring it back. Controls change it
// through update() and navigate(), and everything on the screen is drawn from it.

import {latestOnly, session} from './server.js';

export const defaults = {
  open: /** @type {string[]} */ ([]),
  /** The serial of dropped files, which are shown in place of `open`. */
  drop: 0,
  game: '',
  /** Empty for the gallery, or for the inspector if there is only one texture. */
  screen: '',
  search: '',
  sort: 'Folder',
  /** Each is FACET:VALUE. */
  filter: /** @type {string[]} */ ([]),
  /** Keys of textures. They can be too many for an address, so only the browser's history holds them. */
  selection: /** @type {string[]} */ ([]),
  checked: false,
  /** Which of several namesakes Fix keeps. */
  prefer: '',
  backup: '',
  /** The key of the texture under the gallery's cursor, in the inspector or in the preview. */
  texture: '',
  /** A number, "net", "sheet" or "play". Empty for the usual view of the texture. */
  layer: '',
  level: 0,
  /** For PLTs. Each is LAYER=COLOUR. */
  tint: /** @type {string[]} */ ([]),
  /** Whether the converter takes `texture` alone. */
  alone: false,
  task: '',
  /** Each is NAME=VALUE, as on the command line. */
  option: /** @type {string[]} */ ([]),
  output: '',
};

/** @typedef {typeof defaults} State */

// Browsers refuse to change the address very often.
const addressPauseMilliseconds = 120;

/** @returns {State} */
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const values = Object.entries(defaults).filter(([name]) => address.has(name)).map(([name, usual]) => {
    const text = address.get(name);
    if (Array.isArray(usual)) return [name, address.getAll(name)];
    return [name, typeof usual === 'string' ? text : typeof usual === 'number' ? Number(text) || 0 : true];
  });
  const named = values.length > 0 ? Object.fromEntries(values) : session.start;
  return {...defaults, ...named, selection: history.state?.selection ?? []};
}

/** @type {Readonly<State>} */
export let state = readAddress();

let addressTimer = 0;

/** @param {'pushState' | 'replaceState'} method */
function writeAddress(method) {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const {selection, ...rest} = state;
  const pairs = Object.entries(rest).filter(([name, value]) => value !== defaults[/** @type {keyof State} */ (name)])
    .flatMap(([name, value]) => [value].flat().map((part) => [name, String(part)]));
  history[method]({selection}, '', `#${new URLSearchParams(pairs)}`);
}

/** @type {(() => void)[]} */
const listeners = [];
let drawing = false;
let isDue = false;

/** @param {() => void} listener Called after any change to the state, or to what is known of the files. */
export function onChange(listener) {
  listeners.push(listener);
}

export function redraw() {
  isDue = true;
  if (drawing) return;
  drawing = true;
  try {
    while (isDue) {
      isDue = false;
      for (const listener of listeners) listener();
    }
  } finally {
    drawing = false;
  }
}

/** @type {(next: State) => boolean} */
let mayChangeTo = () => true;

/** @param {typeof mayChangeTo} guard It can refuse a change that would lose the user's work. */
export function guardChanges(guard) {
  mayChangeTo = guard;
}

/**
 * @param {Partial<State>} changes
 * @param {boolean} isStep
 */
function change(changes, isStep) {
  const isOtherTexture = (changes.texture ?? state.texture) !== state.texture;
  const next = {...state, ...(isOtherTexture && {layer: '', level: 0}), ...changes};
  if (!mayChangeTo(next)) return;
  if (isStep) writeAddress('replaceState');
  state = next;
  if (isStep) writeAddress('pushState');
  else addressTimer ||= setTimeout(() => writeAddress('replaceState'), addressPauseMilliseconds);
  redraw();
}

/** @param {Partial<State>} changes */
export const update = (changes) => change(changes, false);

/** @param {Partial<State>} changes A step that the browser's Back button undoes. */
export const navigate = (changes) => change(changes, true);

/** @param {Partial<State>} source Of what was open before, only the game stays. */
export const startAfresh = (source) => navigate({...defaults, game: state.game, ...source});

/**
 * Runs `work` whenever `wanted` gives a new value, one run at a time. A run is told once its value is no longer wanted,
 * and must then show nothing.
 * @template Value
 * @param {() => Value | false | undefined} wanted Values are compared as JSON. Nothing is done for a missing one.
 * @param {(value: Value, isStale: () => boolean) => Promise<void>} work
 * @param {() => void} [onStale] Called at once, to hide what no longer holds.
 */
export function follow(wanted, work, onStale) {
  /** @type {Value | false | undefined} */
  let value;
  let text = '';
  const run = latestOnly(async (isStale) => {
    if (value) await work(value, isStale);
  });
  onChange(() => {
    const earlier = text;
    value = wanted();
    text = value ? JSON.stringify(value) : '';
    if (text === earlier) return;
    onStale?.();
    run();
  });
}

/**
 * Gives the last result again while the inputs are the very same.
 * @template Result
 * @param {() => unknown[]} inputs
 * @param {() => Result} work
 * @returns {() => Result}
 */
export function remembered(inputs, work) {
  /** @type {{inputs: unknown[], result: Result} | undefined} */
  let last;
  return () => {
    const now = inputs();
    if (!last || now.some((input, index) => input !== last?.inputs[index])) last = {inputs: now, result: work()};
    return last.result;
  };
}

addEventListener('popstate', () => {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const next = readAddress();
  if (!mayChangeTo(next)) return writeAddress('pushState');
  state = next;
  redraw();
});
