// The dialog that follows long work and then reports on it.

import {byId, fill} from './dom.js';
import {messageOf} from './words.js';

const dialog = byId('progress', HTMLDialogElement);
const bar = byId('progress-bar', HTMLProgressElement);
const button = byId('progress-button', HTMLButtonElement);

/**
 * @param {string} text
 * @param {(() => void) | undefined} action
 */
function offer(text, action) {
  Object.assign(button, {textContent: text, hidden: !action, onclick: action ?? null}).focus();
  dialog.oncancel = (event) => {
    event.preventDefault();
    action?.();
  };
}

const progress = {
  /**
   * @param {number} share
   * @param {string} text
   */
  advance(share, text) {
    bar.value = share;
    byId('progress-text').textContent = text;
  },

  /** @param {() => void} stop */
  allowStop: (stop) => offer('Stop', stop),

  /**
   * Leaves the dialog open.
   * @param {string} title
   * @param {string} text
   * @param {import('./dom.js').Child[]} report
   */
  finish(title, text, ...report) {
    bar.hidden = true;
    byId('progress-title').textContent = title;
    byId('progress-text').textContent = text;
    fill(byId('progress-report'), ...report);
    if (!dialog.open) dialog.showModal();
    offer('Close', () => dialog.close());
  },
};

/**
 * The dialog closes at the end, unless the work has called finish() or has failed.
 * @param {string} title
 * @param {(dialog: typeof progress) => Promise<void>} work
 */
export async function withProgress(title, work) {
  progress.finish(`${title}…`, '');
  bar.hidden = false;
  bar.removeAttribute('value');
  offer('', undefined);
  await work(progress).catch((error) => progress.finish(`${title} failed`, messageOf(error)));
  if (!bar.hidden) dialog.close();
}
