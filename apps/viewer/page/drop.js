// Files and folders dropped on the page. They are copied to a temporary folder, which the server then opens.

import {byId} from './dom.js';
import {withProgress} from './progress.js';
import {post, send, session} from './server.js';
import {startAfresh, state, update} from './state.js';
import {bytesText, counted} from './words.js';

/** @typedef {{path: string, file: File}} Dropped */

const limits = session.drop;

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Dropped>}
 */
async function* filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
    yield {path: entry.fullPath.slice(1), file};
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const children = await new Promise((...settle) => reader.readEntries(...settle));
    if (children.length === 0) return;
    for (const child of children) yield* filesIn(child);
  }
}

/**
 * Refuses too much before any of it is copied.
 * @param {FileSystemEntry[]} entries
 */
async function gather(entries) {
  const files = [];
  let totalBytes = 0;
  for (const entry of entries) {
    for await (const dropped of filesIn(entry)) {
      totalBytes += dropped.file.size;
      if (files.push(dropped) <= limits.files && totalBytes <= limits.total_bytes) continue;
      throw new Error(`a drop may hold ${bytesText(limits.total_bytes)} in ${counted(limits.files, 'file')}; ` +
        'use Open, which copies nothing');
    }
  }
  return {files, totalBytes};
}

/** @type {Map<number, FileSystemEntry[]>} What each copy was made from. */
const originals = new Map();

/**
 * @param {FileSystemEntry[]} entries
 * @param {(drop: number) => void} show
 */
function copy(entries, show) {
  return withProgress('Opening', async (dialog) => {
    const {files, totalBytes} = await gather(entries);
    const drop = await post('new-drop');
    let sentBytes = 0;
    let stopped = false;
    dialog.allowStop(() => (stopped = true));
    for (const {path, file} of files) {
      for (let offset = 0; offset < Math.max(1, file.size) && !stopped; offset += limits.piece_bytes) {
        const body = await file.slice(offset, offset + limits.piece_bytes).arrayBuffer();
        await send('drop', {drop, path, offset}, {method: 'POST', body});
        sentBytes += body.byteLength;
        dialog.advance(sentBytes / Math.max(1, totalBytes), path);
      }
    }
    originals.set(drop, entries);
    if (!stopped) show(drop);
  });
}

export function copyDropAgain() {
  const entries = originals.get(state.drop);
  if (!entries) throw new Error('Since the page was reloaded, only a copy of these files is left. Drop them again.');
  return copy(entries, (drop) => update({drop}));
}

const zone = byId('drop-zone');
const holdsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');

addEventListener('dragover', (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  zone.hidden = false;
});

addEventListener('dragleave', (event) => {
  if (!event.relatedTarget) zone.hidden = true;
});

addEventListener('drop', (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  zone.hidden = true;
  const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length > 0 && !document.querySelector('dialog[open]')) copy(entries, (drop) => startAfresh({drop}));
});
