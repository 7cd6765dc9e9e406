// The keyboard: one table of keys, which also fills the page of help.

import {byId, fields, fill, make} from './dom.js';
import {isShown} from './screens.js';

/**
 * @typedef {object} Binding
 * @property {string[]} keys As KeyboardEvent.key names them, after any "Ctrl+" or "Shift+". Letters are capitals.
 * @property {string} help
 * @property {(index: number) => unknown} run Gets the place of the pressed key in `keys`.
 * @property {boolean} [whileTyping]
 */

/** @type {{title: string, screens: string[], bindings: Binding[]}[]} */
const groups = [];

/**
 * @param {string} title
 * @param {string[]} screens Where the keys apply.
 * @param {Binding[]} bindings
 */
export function bindKeys(title, screens, bindings) {
  // Modules load before those that lead to them, so this lists the keys from the outside in.
  groups.unshift({title, screens, bindings});
}

/** @param {KeyboardEvent} event */
function nameOf({key, ctrlKey, metaKey, shiftKey}) {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && name.length > 1 ? 'Shift+' : ''}${name}`;
}

/**
 * Whether the focused control has its own use for this key.
 * @param {Element} target
 * @param {string} key
 */
function isOwnKey(target, key) {
  if (target.matches('button, summary, [type=checkbox]')) return key === 'Enter' || key === 'Space';
  if (target.matches('[type=range]')) return arrowKeys.includes(key);
  return target.matches('input, select, textarea');
}

// After a drag, the arrows should go on doing what they did before it.
document.addEventListener('pointerup', ({target}) => {
  if (target instanceof HTMLInputElement && target.type === 'range') setTimeout(() => target.blur());
});

document.addEventListener('keydown', (event) => {
  // Ctrl with Alt is AltGr, which many keyboards need for brackets.
  if (event.defaultPrevented || (event.altKey && !event.ctrlKey) || document.querySelector('dialog[open]')) return;
  const key = event.altKey ? event.key : nameOf(event);
  const taken = event.target instanceof Element && isOwnKey(event.target, key);
  const binding = groups.flatMap(({screens, bindings}) => (screens.some(isShown) ? bindings : []))
    .find(({keys, whileTyping}) => keys.includes(key) && (whileTyping || !taken));
  if (!binding) return;
  event.preventDefault();
  binding.run(binding.keys.indexOf(key));
});

/** @type {Record<string, string>} */
const symbols = {ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', Escape: 'Esc'};

/** @param {string[]} keys */
function keysView(keys) {
  const shown = keys.map((key, index) => (index > 0 ? key.replace('Shift+', '') : key));
  return make('span', {}, ...shown.map((key) => make('kbd', {}, key.replace(/\w+$/, (name) => symbols[name] ?? name))));
}

export function showKeys() {
  const dialog = byId('keys', HTMLDialogElement);
  fill(byId('keys-list'), ...groups.map(({title, bindings}) =>
    make('section', {}, make('h2', {}, title), fields(bindings.map(({keys, help}) => [keysView(keys), help])))));
  byId('keys-close').onclick = () => dialog.close();
  dialog.showModal();
}

export const arrowKeys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
