// The gallery: choosing among the catalogue's textures with the mouse and the keys.

import {catalogue, selectedKeys} from './catalogue.js';
import {byId, clamp, fill, make, showValue} from './dom.js';
import {showFacets, shownEntries, sortNames} from './filters.js';
import {causeViews} from './findings.js';
import {Grid} from './grid.js';
import {arrowKeys, bindKeys} from './keys.js';
import {isShown} from './screens.js';
import {navigate, onChange, remembered, state, update} from './state.js';
import {openConverter} from './tasks.js';
import {bytesText, counted} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

const grid = new Grid();
const search = byId('search', HTMLInputElement);
const sort = fill(byId('sort', HTMLSelectElement), ...sortNames.map((name) => new Option(name, name)));

const showTotals = remembered(() => [shownEntries()], () => {
  const shown = shownEntries();
  const part = shown.length < catalogue.entries.length ? `${shown.length.toLocaleString('en-GB')} of ` : '';
  const bytes = shown.reduce((sum, {summary}) => sum + (summary?.shape?.memory_bytes ?? 0), 0);
  byId('count').textContent = `${part}${counted(catalogue.entries.length, 'texture')} · ${bytesText(bytes)} in memory`;
  byId('no-match').hidden = shown.length > 0;
  showFacets(byId('facets'));
});

const showProblems = remembered(() => [catalogue.listing, catalogue.health], () => {
  const {records, meanings} = catalogue.health ?? catalogue.listing.problems;
  const others = records.filter(({key}) => !key);
  const summary = make('summary', {}, `Findings about ${counted(others.length, 'other file')}`);
  fill(byId('problems'), summary, ...causeViews({records: others, meanings})).hidden = others.length === 0;
});

const scrollToCursor = remembered(() => [isShown('gallery'), grid.current, state.search, state.sort, state.filter],
  () => isShown('gallery') && grid.scrollToCurrent());

function show() {
  const shown = shownEntries();
  const selected = state.selection.filter((key) => catalogue.find(key)).length;
  showValue(search, state.search);
  showValue(sort, state.sort);
  showTotals();
  showProblems();
  byId('select-none').hidden = state.selection.length === 0;
  const convert = byId('convert-selection', HTMLButtonElement);
  convert.textContent = `Convert ${state.selection.length ? `${selected.toLocaleString('en-GB')} selected` : 'all'}…`;
  convert.disabled = (state.selection.length ? selected : shown.length) === 0;
  grid.show(shown, Math.max(0, shown.findIndex(({key}) => key === state.texture)));
}

onChange(() => {
  if (isShown('gallery')) show();
  scrollToCursor();
});

/** @param {number} index */
const keyAt = (index) => grid.entries[clamp(index, 0, grid.entries.length - 1)]?.key ?? '';

/** @param {Entry[]} entries */
const selectionWith = (entries) => [...new Set([...state.selection, ...entries.map(({key}) => key)])];

const selectAll = () => update({selection: selectionWith(grid.entries)});
const selectNone = () => update({selection: []});

/** @param {number} index */
function toggle(index) {
  const texture = keyAt(index);
  const others = state.selection.filter((key) => key !== texture);
  if (texture) update({texture, selection: selectedKeys().has(texture) ? others : [...others, texture]});
}

/** @param {number} index */
function extendTo(index) {
  const range = grid.entries.slice(Math.max(0, Math.min(index, grid.current)), Math.max(index, grid.current) + 1);
  update({texture: keyAt(index), selection: selectionWith(range)});
}

/** @param {number} index */
function inspect(index) {
  update({texture: keyAt(index)});
  if (state.texture) navigate({screen: 'inspector'});
}

/** @param {number} index */
function moveTo(index) {
  grid.element.focus();
  update({texture: keyAt(index)});
}

/** @param {number} direction A place in arrowKeys. */
const neighbour = (direction) => grid.current + [-1, 1, -grid.columns, grid.columns][direction];

const showHealth = () => navigate({screen: 'health', checked: true});

grid.element.addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target);
  const index = grid.indexAt(target);
  if (index === undefined) return;
  if (event.shiftKey) return extendTo(index);
  return event.ctrlKey || event.metaKey || target.closest('.tick') ? toggle(index) : inspect(index);
});

search.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  grid.element.focus();
});

search.oninput = () => update({search: search.value, texture: ''});
sort.onchange = () => update({sort: sort.value, texture: ''});
byId('select-all').onclick = selectAll;
byId('select-none').onclick = selectNone;
byId('convert-selection').onclick = () => openConverter(false);
byId('check').onclick = showHealth;
byId('clear-filters').onclick = () => update({search: '', filter: [], texture: ''});

bindKeys('Gallery', ['gallery'], [
  {keys: ['/'], help: 'Search', run: () => search.select()},
  {keys: arrowKeys, help: 'Move', run: (direction) => moveTo(neighbour(direction))},
  {
    keys: ['PageUp', 'PageDown'],
    help: 'Move by a screen',
    run: (down) => moveTo(grid.current + (down ? 1 : -1) * grid.rowsOnScreen * grid.columns),
  },
  {keys: ['Home', 'End'], help: 'First, last', run: (end) => moveTo(end * grid.entries.length)},
  {keys: ['Enter'], help: 'Inspect', run: () => inspect(grid.current)},
  {keys: ['Space'], help: 'Select', run: () => toggle(grid.current)},
  {keys: arrowKeys.map((key) => `Shift+${key}`), help: 'Select more', run: (arrow) => extendTo(neighbour(arrow))},
  {keys: ['Ctrl+A'], help: 'Select all', run: selectAll},
  {keys: ['Escape'], help: 'Select none', run: selectNone},
  {keys: ['C'], help: 'Convert', run: () => byId('convert-selection').click()},
  {keys: ['H'], help: 'Check all', run: showHealth},
]);
