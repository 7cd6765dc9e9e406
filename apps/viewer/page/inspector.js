// The inspector: one texture of a list, with its facts and its TXI.

import {catalogue} from './catalogue.js';
import {openConverter} from './converter.js';
import {byId, clamp, fill} from './dom.js';
import {showFacts} from './facts.js';
import {findingViews} from './findings.js';
import {bindKeys} from './keys.js';
import {enterScreen, isShown} from './screens.js';
import {get, latestOnly} from './server.js';
import {Stage} from './stage.js';
import {Surfaces} from './surfaces.js';
import {mayLeaveTxi, saveTxi, showTxi} from './txi.js';
import {addViewTools, View} from './view.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

export const inspectorStage = new Stage('inspector-stage', new View());
const stage = inspectorStage;
const editor = byId('txi-text');

/** @type {{entries: Entry[], index: number, onLeave: (entry: Entry) => void}} */
let tour = {entries: [], index: 0, onLeave: () => {}};
/** @type {Surfaces | undefined} */
let surfaces;

const load = latestOnly(async (isStale) => {
  const entry = tour.entries[tour.index];
  const address = catalogue.address(entry);
  /** @type {Details} */
  const details = await get('texture', address);
  if (isStale() || !isShown('inspector')) return;

  surfaces?.close();
  surfaces = details.shape && new Surfaces(stage, address, details.shape, details);
  if (!surfaces) {
    stage.showFailure('This file cannot be read', findingViews(details.findings));
    for (const id of ['layers', 'levels']) fill(byId(id));
  }
  byId('inspector-name').title = details.path;
  showFacts(details);
  showTxi(entry, details.txi);
});

function show() {
  byId('inspector-name').textContent = tour.entries[tour.index].name;
  byId('previous', HTMLButtonElement).disabled = tour.index === 0;
  byId('next', HTMLButtonElement).disabled = tour.index === tour.entries.length - 1;
  stage.wait();
  load();
}

/**
 * @param {Entry[]} entries
 * @param {number} index
 * @param {(entry: Entry) => void} onLeave Gets the one that was shown last.
 */
export function openInspector(entries, index, onLeave) {
  tour = {entries, index, onLeave};
  stage.show();
  stage.view.fit();
  enterScreen('inspector');
  show();
}

/** @param {number} step */
function move(step) {
  const index = clamp(tour.index + step, 0, tour.entries.length - 1);
  if (index === tour.index || !mayLeaveTxi()) return;
  tour.index = index;
  surfaces?.close();
  stage.view.fit();
  show();
}

/** @param {() => void} next */
function leaveFor(next) {
  if (!mayLeaveTxi()) return;
  surfaces?.close();
  next();
}

export const leaveInspector = () => leaveFor(() => tour.onLeave(tour.entries[tour.index]));

function convert() {
  const {entries, index, onLeave} = tour;
  leaveFor(() => openConverter([entries[index]], () => openInspector(entries, index, onLeave)));
}

catalogue.addEventListener('listed', () => {
  const entry = tour.entries[tour.index];
  tour.entries = tour.entries.filter((other) => catalogue.has(other));
  tour.index = tour.entries.indexOf(entry);
  surfaces?.close();
  if (!isShown('inspector')) return;
  if (tour.index >= 0) show();
  else tour.onLeave(entry);
});

addViewTools(byId('inspector-tools'), stage);
byId('inspector-back').onclick = leaveInspector;
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
byId('convert-one').onclick = convert;

bindKeys('Inspector', ['inspector'], [
  {keys: ['ArrowLeft', 'ArrowRight'], help: 'Previous, next texture', run: (next) => move(next ? 1 : -1)},
  {keys: ['ArrowUp', 'ArrowDown'], help: 'Larger, smaller mip', run: (down) => surfaces?.stepLevel(down ? 1 : -1)},
  {keys: [',', '.'], help: 'Previous, next face or frame', run: (next) => surfaces?.stepLayer(next ? 1 : -1)},
  {keys: ['Space'], help: 'Play, pause', run: () => surfaces?.togglePlaying()},
  {keys: ['E'], help: 'Edit the TXI', run: () => editor.focus()},
  {keys: ['Ctrl+S'], help: 'Save the TXI', run: saveTxi, whileTyping: true},
  {keys: ['C'], help: 'Convert', run: convert},
  {
    keys: ['Escape'],
    help: 'Back',
    run: () => (document.activeElement === editor ? byId('inspector').focus() : leaveInspector()),
    whileTyping: true,
  },
]);
