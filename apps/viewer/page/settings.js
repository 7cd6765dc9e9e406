// What is remembered from one start to the next. The server keeps it in a file.

import {post, session, showError} from './server.js';

/** @typedef {{open: string[], game: string}} Place */
/** @typedef {{pictures: string, originals: string, game: string, output: string}} Export Pictures out for painting. */

const longestList = 8;

/** @type {(list: unknown, isSound: (item: any) => boolean) => any[]} The file may have been edited by hand. */
const soundItems = (list, isSound) => (Array.isArray(list) ? list.filter((item) => item && isSound(item)) : []);
const areTexts = (/** @type {unknown[]} */ values) => values.every((value) => typeof value === 'string');

export const settings = {
  theme: String(session.settings.theme ?? ''),
  shell: String(session.settings.shell ?? ''),
  /** @type {Place[]} The latest first. */
  places: soundItems(session.settings.places, ({open, game}) => Array.isArray(open) && areTexts([open[0], game])),
  /** @type {Export[]} */
  exports: soundItems(session.settings.exports, (out) => areTexts([out.pictures, out.originals, out.game, out.output])),
};

let saving = Promise.resolve();

/** @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  saving = saving.then(() => post('settings', changes)).catch(showError);
}

/** @type {<Item>(list: Item[], item: Item, nameOf: (item: Item) => string) => Item[]} */
const withFirst = (list, item, nameOf) =>
  [item, ...list.filter((other) => nameOf(other) !== nameOf(item))].slice(0, longestList);

/** @param {Place} place */
export function rememberPlace(place) {
  if (JSON.stringify(settings.places[0]) === JSON.stringify(place)) return;
  remember({places: withFirst(settings.places, place, ({open}) => open.join('\n'))});
}

/** @param {Export} latest */
export function rememberExport(latest) {
  remember({exports: withFirst(settings.exports, latest, ({pictures}) => pictures)});
}
