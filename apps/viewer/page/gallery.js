// The gallery: choosing among the catalogue's textures with the mouse and the keys.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {openConverter} from './converter.js';
import {byId, fill, make} from './dom.js';
import {applyFilters, clearFilters, onFilterChange} from './filters.js';
import {reportView, worstSeverity} from './findings.js';
import {Grid} from './grid.js';
import {openInspector} from './inspector.js';
import {arrowKeys, bindKeys} from './keys.js';
import {withProgress} from './progress.js';
import {showScreen} from './screens.js';
import {counted} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

const shownProblems = 200;
const grid = new Grid();
const search = byId('search', HTMLInputElement);

/** @param {Entry} [entry] The one to put the cursor on. */
export function showGallery(entry) {
  showScreen('gallery');
  grid.show(grid.entries);
  if (entry) grid.moveTo(grid.entries.indexOf(entry));
  grid.element.focus();
}

function showStatus() {
  const {entries, selection, described} = catalogue;
  const shown = grid.entries.length;
  const part = shown < entries.length ? `${shown.toLocaleString('en-GB')} of ` : '';
  byId('count').textContent = part + counted(entries.length, 'texture');
  byId('activity').textContent =
    described < entries.length ? `Reading headers… ${Math.floor((100 * described) / entries.length)}%` : '';
  byId('no-match').hidden = shown > 0;
  byId('select-none').hidden = selection.size === 0;
  const convert = byId('convert-selection', HTMLButtonElement);
  convert.textContent = `Convert ${selection.size ? `${selection.size.toLocaleString('en-GB')} selected` : 'all'}…`;
  convert.disabled = selection.size + shown === 0;
  grid.redraw();
}

function showProblems() {
  const {problems} = catalogue.listing;
  const summary = make('summary', {}, `Findings about ${counted(problems.length, 'other file')}`);
  fill(byId('problems'), summary, reportView(problems.slice(0, shownProblems))).hidden = problems.length === 0;
}

function update() {
  grid.show(applyFilters(catalogue.entries));
  showStatus();
}

function updateFromTop() {
  update();
  grid.moveTo(0);
}

/**
 * @param {Entry[]} entries
 * @param {boolean} selected
 */
function select(entries, selected) {
  for (const entry of entries) catalogue.selection[selected ? 'add' : 'delete'](entry);
  showStatus();
}

const selectAll = () => select(grid.entries, true);
const selectNone = () => select([...catalogue.selection], false);

function toggleCurrent() {
  const entry = grid.entries[grid.current];
  if (entry) select([entry], !catalogue.selection.has(entry));
}

/** @param {number} index */
function extendTo(index) {
  const from = grid.current;
  grid.moveTo(index);
  select(grid.entries.slice(Math.min(from, grid.current), Math.max(from, grid.current) + 1), true);
}

function inspectCurrent() {
  if (grid.entries.length > 0) openInspector(grid.entries, grid.current, showGallery);
}

function convertSelection() {
  const {entries, selection} = catalogue;
  const chosen = selection.size > 0 ? entries.filter((entry) => selection.has(entry)) : grid.entries;
  if (chosen.length > 0) openConverter(chosen, () => showGallery());
}

function checkAll() {
  return withProgress('Checking', async (dialog) => {
    const command = await catalogue.check();
    const worst = catalogue.entries.map(({summary}) => worstSeverity(summary?.findings ?? []));
    const having = (/** @type {Severity} */ severity) => worst.filter((found) => found === severity).length;
    dialog.finish(`Checked ${counted(worst.length, 'texture')}`,
      `${having('error')} with errors, ${having('warning')} with warnings and ${having('note')} with notes. ` +
        'Their tiles are marked, and the filter of findings picks them out.',
      commandView(command));
  });
}

/** @param {number} direction A place in arrowKeys. */
const neighbour = (direction) => grid.current + [-1, 1, -grid.columns, grid.columns][direction];

/** @param {number} index */
function moveTo(index) {
  grid.element.focus();
  grid.moveTo(index);
}

grid.element.addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  const index = grid.indexAt(target);
  if (index === undefined) return;
  if (event.shiftKey) return extendTo(index);
  grid.moveTo(index);
  return event.ctrlKey || event.metaKey || target.closest('.tick') ? toggleCurrent() : inspectCurrent();
});

search.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  grid.element.focus();
});

byId('select-all').onclick = selectAll;
byId('select-none').onclick = selectNone;
byId('convert-selection').onclick = convertSelection;
byId('check').onclick = checkAll;
byId('clear-filters').onclick = () => {
  clearFilters();
  updateFromTop();
};
onFilterChange(updateFromTop);

for (const type of ['listed', 'described']) {
  catalogue.addEventListener(type, (event) => {
    const isNew = event instanceof CustomEvent && !event.detail.refreshed;
    if (isNew) clearFilters();
    showProblems();
    (isNew ? updateFromTop : update)();
  });
}

bindKeys('Gallery', ['gallery'], [
  {keys: ['/'], help: 'Search', run: () => search.select()},
  {keys: arrowKeys, help: 'Move', run: (direction) => moveTo(neighbour(direction))},
  {
    keys: ['PageUp', 'PageDown'],
    help: 'Move by a screen',
    run: (down) => moveTo(grid.current + (down ? 1 : -1) * grid.rowsOnScreen * grid.columns),
  },
  {keys: ['Home', 'End'], help: 'First, last', run: (end) => moveTo(end * grid.entries.length)},
  {keys: ['Enter'], help: 'Inspect', run: inspectCurrent},
  {keys: ['Space'], help: 'Select', run: toggleCurrent},
  {keys: arrowKeys.map((key) => `Shift+${key}`), help: 'Select more', run: (arrow) => extendTo(neighbour(arrow))},
  {keys: ['Ctrl+A'], help: 'Select all', run: selectAll},
  {keys: ['Escape'], help: 'Select none', run: selectNone},
  {keys: ['C'], help: 'Convert', run: convertSelection},
]);
