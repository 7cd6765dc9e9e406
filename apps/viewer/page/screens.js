// Which of the page's screens is in front.

import {catalogue} from './catalogue.js';
import {byId} from './dom.js';
import {onChange, redraw, state} from './state.js';

/** Those that show what is open. */
export const workingScreens = ['gallery', 'inspector', 'converter', 'health', 'portrait'];

let hasQuit = false;
let shown = '';

export function showStopped() {
  hasQuit = true;
  redraw();
}

function wantedScreen() {
  if (hasQuit) return 'stopped';
  if (state.screen === 'start') return 'start';
  if (!catalogue.listing.serial) return catalogue.opening.text ? 'opening' : 'start';
  // The inspector may hold unsaved text for a texture that has gone.
  if (catalogue.entries.length === 0 && state.screen !== 'inspector') return 'start';
  if (workingScreens.includes(state.screen)) return state.screen;
  return catalogue.entries.length === 1 ? 'inspector' : 'gallery';
}

/** @param {string} id */
export const isShown = (id) => shown === id;

onChange(() => {
  if (shown === wantedScreen()) return;
  shown = wantedScreen();
  for (const screen of document.querySelectorAll('main > section')) {
    screen.toggleAttribute('hidden', screen.id !== shown);
  }
  if (!document.querySelector('dialog[open]')) byId(shown === 'gallery' ? 'grid' : shown).focus();
});
