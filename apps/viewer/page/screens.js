// Which of the page's screens is in front.

import {byId} from './dom.js';

/** @param {string} id */
export function showScreen(id) {
  for (const screen of document.querySelectorAll('main > section')) screen.toggleAttribute('hidden', screen.id !== id);
  byId(id).focus();
}

/** @param {string} id */
export function isShown(id) {
  return !byId(id).hidden;
}

/**
 * Shows a screen from which the browser's Back button leads to the gallery, rather than out of the page.
 * @param {string} id
 */
export function enterScreen(id) {
  if (history.state !== 'entered') history.pushState('entered', '');
  showScreen(id);
}
