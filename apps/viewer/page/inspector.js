// The inspector: one texture of those in the gallery, with its facts.

import {catalogue} from './catalogue.js';
import {byId, fill} from './dom.js';
import {showFacts, showStanding} from './facts.js';
import {currentEntry, shownEntries} from './filters.js';
import {findingViews} from './findings.js';
import {bindKeys} from './keys.js';
import {isShown} from './screens.js';
import {get} from './server.js';
import {Stage} from './stage.js';
import {follow, navigate, onChange, remembered, state, update} from './state.js';
import {Surfaces} from './surfaces.js';
import {openConverter} from './tasks.js';
import {Tints} from './tints.js';
import {saveTxi} from './txi.js';
import {addViewTools, View} from './view.js';
import {lastPart} from './words.js';

export const inspectorStage = new Stage('inspector-stage', new View());
const stage = inspectorStage;
const editor = byId('txi-text');

/** @type {Surfaces | undefined} */
let surfaces;
/** Where the texture last stood in the gallery. Mending it can take it out of a filter. */
let lastIndex = 0;

function wantedTexture() {
  const entry = isShown('inspector') && currentEntry();
  return entry && catalogue.address(entry);
}

/** @param {number} step */
function neighbour(step) {
  const index = shownEntries().findIndex(({key}) => key === state.texture);
  if (index >= 0) lastIndex = index;
  return shownEntries()[lastIndex + (index < 0 && step > 0 ? 0 : step)];
}

// Nothing of one texture may be seen under the name of the next.
const clearForOtherTexture = remembered(() => [state.texture, currentEntry()], () => {
  for (const id of ['facts', 'tints', 'standing', 'more-facts', 'layers', 'levels']) fill(byId(id));
  stage.view.fit();
  if (currentEntry()) stage.show();
  else stage.showFailure('This texture is no longer there', []);
});

onChange(() => {
  if (!isShown('inspector')) return;
  const first = !state.texture && (currentEntry() ?? catalogue.entries[0]);
  if (first) return update({texture: first.key});
  clearForOtherTexture();
  byId('inspector-name').textContent = currentEntry()?.name ?? lastPart(state.texture);
  byId('previous', HTMLButtonElement).disabled = !neighbour(-1);
  byId('next', HTMLButtonElement).disabled = !neighbour(1);
  for (const id of ['convert-one', 'make-portrait']) byId(id, HTMLButtonElement).disabled = !currentEntry();
});

follow(wantedTexture, async (address, isStale) => {
  /** @type {Details} */
  const details = await get('texture', address);
  const tints = details.plt_layers && (await Tints.load(details.plt_layers));
  if (isStale()) return;
  tints?.showControls();
  surfaces = details.shape && new Surfaces(stage, address, details.shape, details, tints);
  if (!surfaces) {
    stage.showFailure('This file cannot be read', findingViews(details.findings));
    for (const id of ['layers', 'levels']) fill(byId(id));
  }
  byId('inspector-name').title = details.path;
  showFacts(details);
}, () => {
  surfaces?.close();
  surfaces = undefined;
  stage.wait();
});

follow(wantedTexture, async (address, isStale) => {
  /** @type {Standing} */
  const standing = await get('standing', address);
  if (!isStale()) showStanding(standing);
});

onChange(() => surfaces?.show());

/** @param {number} step */
function move(step) {
  const entry = neighbour(step);
  if (entry) update({texture: entry.key});
}

const leave = () => navigate({screen: 'gallery'});

addViewTools(byId('inspector-tools'), stage);
byId('inspector-back').onclick = leave;
byId('previous').onclick = () => move(-1);
byId('next').onclick = () => move(1);
byId('convert-one').onclick = () => openConverter(true);
byId('make-portrait').onclick = () => navigate({screen: 'portrait', option: [], output: ''});

bindKeys('Inspector', ['inspector'], [
  {keys: ['ArrowLeft', 'ArrowRight'], help: 'Previous, next texture', run: (next) => move(next ? 1 : -1)},
  {keys: ['ArrowUp', 'ArrowDown'], help: 'Larger, smaller mip', run: (down) => surfaces?.stepLevel(down ? 1 : -1)},
  {keys: [',', '.'], help: 'Previous, next face or frame', run: (next) => surfaces?.stepLayer(next ? 1 : -1)},
  {keys: ['Space'], help: 'Play, pause', run: () => surfaces?.togglePlaying()},
  {keys: ['E'], help: 'Edit the TXI', run: () => editor.focus()},
  {keys: ['Ctrl+S'], help: 'Save the TXI', run: () => saveTxi(), whileTyping: true},
  {keys: ['C'], help: 'Convert', run: () => byId('convert-one').click()},
  {keys: ['P'], help: 'Make a portrait', run: () => byId('make-portrait').click()},
  {
    keys: ['Escape'],
    help: 'Back',
    run: () => (document.activeElement === editor ? byId('inspector').focus() : leave()),
    whileTyping: true,
  },
]);
