// A browser of this computer's folders. A page is never told real paths, so the server lists them.

import {byId, fill, icon, make} from './dom.js';
import {get} from './server.js';
import {counted, messageOf} from './words.js';

const dialog = byId('picker', HTMLDialogElement);
const pathField = byId('picker-path', HTMLInputElement);
const newFolder = byId('picker-new', HTMLInputElement);
const list = byId('picker-entries');

/** @type {Folder | undefined} */
let folder;
let takesFiles = false;

/** @type {(parent: string, name: string) => string} */
const joined = (parent, name) => (name ? `${parent.replace(/\/$/, '')}/${name}` : parent);

/** @type {(type: string, text: string, onclick: () => void) => HTMLElement} */
const row = (type, text, onclick) =>
  make('button', {className: `quiet ${type}`, onclick}, icon(type), make('span', {className: 'clipped'}, text));

/** @param {string} text */
const message = (text) => make('p', {className: 'muted'}, text);

/** @param {string} path The server takes a file, or a path that leads nowhere, to mean the nearest folder above it. */
async function browse(path) {
  /** @type {Folder | string} */
  const found = await get('folder', {path}).catch(messageOf);
  if (typeof found === 'string') {
    const back = folder?.path ?? '';
    folder = undefined;
    fill(list, message(found), row('left', 'Back', () => browse(back)));
    return;
  }
  folder = found;
  pathField.value = found.path;
  const rows = [
    ...found.folders.map((name) => row('folder', name, () => browse(joined(found.path, name)))),
    ...(takesFiles ? found.files : []).map((name) => row('file', name, () => dialog.close(joined(found.path, name)))),
  ];
  fill(list, ...rows,
    rows.length === 0 && message(takesFiles ? 'This folder is empty.' : 'There are no folders in here.'),
    takesFiles && found.left_out > 0 && message(`${counted(found.left_out, 'more name')} in this folder.`));
  fill(byId('picker-shortcuts'), ...found.shortcuts.map(([name, place]) => row('folder', name, () => browse(place))));
  list.scrollTop = 0;
  (rows[0] ?? byId('picker-accept')).focus();
}

const accept = () => dialog.close(joined(pathField.value.trim(), newFolder.value.trim()));
const goUp = () => browse(folder?.parent ?? '');

/** Enter on a typed path goes into a folder, and takes anything else as it is. */
async function followTypedPath() {
  const typed = pathField.value.trim().replace(/^"(.*)"$/, '$1');
  await browse(typed);
  if (folder && !folder.is_exact) dialog.close(typed);
}

/**
 * @param {string} title
 * @param {'input' | 'folder'} purpose An input may also be a file. A folder may be a new one.
 * @param {string} start
 * @returns {Promise<string | undefined>}
 */
export function pickPath(title, purpose, start) {
  takesFiles = purpose === 'input';
  byId('picker-title').textContent = title;
  byId('picker-accept').textContent = takesFiles ? 'Open this folder' : 'Choose this folder';
  Object.assign(newFolder, {value: '', hidden: takesFiles});
  fill(list);
  dialog.returnValue = '';
  dialog.showModal();
  browse(start || (folder?.path ?? ''));
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || undefined)));
}

list.addEventListener('keydown', (event) => {
  const rows = [...list.querySelectorAll('button')];
  const at = rows.findIndex((button) => button === event.target);
  const startsWithKey = (/** @type {Element} */ button) => button.textContent?.toLowerCase().startsWith(event.key);
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  const next = step ? rows[at + step] : [...rows.slice(at + 1), ...rows].find(startsWithKey);
  if (step) event.preventDefault();
  next?.focus();
});

dialog.addEventListener('keydown', (event) => {
  const typing = event.target instanceof HTMLInputElement;
  const onEnter = event.ctrlKey || event.target === newFolder ? accept : typing && followTypedPath;
  const action = event.key === 'Enter' ? onEnter : event.key === 'Backspace' && !typing && goUp;
  if (!action) return;
  event.preventDefault();
  action();
});

byId('picker-up').onclick = goUp;
byId('picker-accept').onclick = accept;
byId('picker-cancel').onclick = () => dialog.close();
