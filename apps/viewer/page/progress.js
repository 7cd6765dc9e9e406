// The dialog that follows long work and then reports on it.

import {byId, fill} from './dom.js';
import {inPageWords} from './option_words.js';
import {messageOf} from './words.js';

/** @typedef {import('./dom.js').Child} Child */

const dialog = byId('progress', HTMLDialogElement);
const bar = byId('progress-bar', HTMLProgressElement);
const button = byId('progress-button', HTMLButtonElement);
let isWorking = false;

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
   * @param {number | undefined} share Absent while there is nothing to measure.
   * @param {string} text
   */
  advance(share, text) {
    if (share === undefined) bar.removeAttribute('value');
    else bar.value = share;
    byId('progress-text').textContent = text;
  },

  /** @param {() => void} stop */
  allowStop: (stop) => offer('Stop', stop),

  /**
   * @param {string} title
   * @param {Child[]} report
   * @param {Child[]} actions
   */
  show(title, report = [], actions = []) {
    byId('progress-title').textContent = title;
    fill(byId('progress-report'), ...report);
    fill(byId('progress-actions'), ...actions);
  },

  /** @param {string} text The dialog then stays open until the user closes it. */
  finish(text) {
    bar.hidden = true;
    byId('progress-text').textContent = text;
    if (!dialog.open) dialog.showModal();
    offer('Close', () => dialog.close());
  },

  close: () => dialog.close(),
};

/** @typedef {typeof progress} Progress */

/**
 * Resolves once the dialog has closed: at the end of the work, unless that has called finish() or has failed.
 * @param {string} title
 * @param {(dialog: Progress) => Promise<void>} work
 */
export async function withProgress(title, work) {
  if (isWorking) return;
  isWorking = true;
  progress.show(`${title}…`);
  progress.advance(undefined, '');
  bar.hidden = false;
  dialog.showModal();
  offer('', undefined);
  await work(progress).catch((error) => {
    progress.show(`${title} failed`);
    progress.finish(inPageWords(messageOf(error)));
  });
  isWorking = false;
  if (!bar.hidden) dialog.close();
  else await new Promise((resume) => dialog.addEventListener('close', resume, {once: true}));
}
