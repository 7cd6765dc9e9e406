// A browser of this computer's folders. A page is never told real paths, so the server lists them.

import {byId, fill, firstRows, icon, make} from './dom.js';
import {get} from './server.js';
import {messageOf, naturalOrder} from './words.js';

const dialog = byId('picker', HTMLDialogElement);
const pathField = byId('picker-path', HTMLInputElement);
const filter = byId('picker-filter', HTMLInputElement);
const newFolder = byId('picker-new', HTMLInputElement);
const list = byId('picker-entries');
const problem = byId('picker-problem');
const firstNames = 500;

/** @type {Folder | undefined} */
let folder;
let takesFiles = false;
let latestRequest = 0;

/** @type {(parent: string, name: string) => string} */
const joined = (parent, name) => (name ? `${parent.replace(/\/$/, '')}/${name}` : parent);

/** @type {(type: string, text: string, onclick: () => void) => HTMLElement} */
const row = (type, text, onclick) =>
  make('button', {className: `quiet ${type}`, onclick}, icon(type), make('span', {className: 'clipped'}, text));

/** @type {(a: string, b: string) => number} */
const dotNamesLast = (a, b) => Number(a.startsWith('.')) - Number(b.startsWith('.')) || naturalOrder(a, b);

function showNames() {
  const {path = '', folders = [], files = []} = folder ?? {};
  const wanted = filter.value.trim().toLowerCase();
  const names = [...folders.map((name) => ['folder', name]), ...(takesFiles ? files : []).map((name) => ['file', name])]
    .filter(([, name]) => name.toLowerCase().includes(wanted));
  const rows = firstRows(names, firstNames, ([type, name]) =>
    row(type, name, () => (type === 'file' ? dialog.close(joined(path, name)) : browse(joined(path, name)))));
  const emptiness = wanted ? 'No name matches.' : takesFiles ? 'This folder is empty.' : 'It holds no folders.';
  fill(list, ...rows, rows.length === 0 && make('p', {className: 'muted'}, emptiness)).scrollTop = 0;
}

/**
 * Gives nothing if the request fails, which is then explained, or if the user has gone on to something else.
 * @param {string} route
 * @param {import('./server.js').Query} query
 */
async function ask(route, query) {
  const request = ++latestRequest;
  const reply = await get(route, query).catch(messageOf);
  if (request !== latestRequest) return undefined;
  problem.textContent = typeof reply === 'string' ? reply : '';
  return typeof reply === 'string' ? undefined : reply;
}

/** @param {string} path The server takes a file, or a path that leads nowhere, to mean the nearest folder above it. */
async function browse(path) {
  const typed = pathField.value;
  /** @type {Folder | undefined} */
  const found = await ask('folder', {path});
  if (!found) return;
  folder = found;
  for (const names of [found.folders, found.files]) names.sort(dotNamesLast);
  filter.value = '';
  showNames();
  fill(byId('picker-shortcuts'), ...found.shortcuts.map(([name, place]) => row('folder', name, () => browse(place))));
  if (pathField.value !== typed) return;
  pathField.value = found.path;
  (list.querySelector('button') ?? byId('picker-accept')).focus();
}

/** @param {boolean} accepts Otherwise a folder is only entered. */
async function followPath(accepts) {
  /** @type {Path | undefined} */
  const found = await ask('path', {text: pathField.value});
  if (!found) return;
  if (!found.exists && (takesFiles || !accepts)) problem.textContent = `There is nothing at ${found.path}`;
  else if (found.is_folder && !accepts) browse(found.path);
  else dialog.close(joined(found.path, newFolder.value.trim()));
}

const goUp = () => browse(folder?.parent ?? '');

/**
 * @param {string} title
 * @param {'input' | 'folder'} purpose An input must exist, and may be a file. A folder may be a new one.
 * @param {string} start
 * @returns {Promise<string | undefined>}
 */
export function pickPath(title, purpose, start) {
  takesFiles = purpose === 'input';
  byId('picker-title').textContent = title;
  byId('picker-accept').textContent = takesFiles ? 'Open this folder' : 'Choose this folder';
  Object.assign(newFolder, {value: '', hidden: takesFiles});
  fill(list);
  dialog.returnValue = pathField.value = '';
  dialog.showModal();
  browse(start || (folder?.path ?? ''));
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || undefined)));
}

list.addEventListener('keydown', (event) => {
  const rows = [...list.querySelectorAll('button')];
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) event.preventDefault();
  if (step) rows[rows.findIndex((button) => button === event.target) + step]?.focus();
  else if (/^\S$/u.test(event.key) && !event.ctrlKey) filter.focus();
});

/** @param {KeyboardEvent} event */
function actionFor({key, ctrlKey, target}) {
  if (key === 'Enter' && (ctrlKey || target === newFolder)) return () => followPath(true);
  if (key === 'Enter' && target === pathField) return () => followPath(false);
  if (key === 'Enter' && target === filter) return () => list.querySelector('button')?.click();
  if (key === 'ArrowDown' && target === filter) return () => list.querySelector('button')?.focus();
  return key === 'Backspace' && !(target instanceof HTMLInputElement) ? goUp : undefined;
}

dialog.addEventListener('keydown', (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

filter.oninput = showNames;
byId('picker-up').onclick = goUp;
byId('picker-accept').onclick = () => followPath(true);
byId('picker-cancel').onclick = () => dialog.close();
