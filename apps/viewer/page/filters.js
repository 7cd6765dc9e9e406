// Searching, filtering and sorting the catalogue, with the side panel of filters.

import {catalogue, findingsOf} from './catalogue.js';
import {fill, make, press} from './dom.js';
import {worstSeverity} from './findings.js';
import {remembered, state, update} from './state.js';
import {capitalised, naturalOrder} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

/** @param {Shape} shape */
function sizeClass({width, height}) {
  const top = Math.max(32, 2 ** Math.ceil(Math.log2(Math.max(width, height))));
  return `${top === 32 ? 1 : top / 2 + 1} to ${top}`;
}

const memoryClasses = ['under 64 KiB', '64 KiB to 1 MiB', '1 to 16 MiB', 'over 16 MiB'];

/** @param {Shape} shape */
const memoryClass = ({memory_bytes}) =>
  memoryClasses[[(1 << 16) - 1, 1 << 20, 1 << 24].filter((top) => memory_bytes > top).length];

/** @param {Entry} entry Headers alone cannot show that a texture is sound. */
const verdictOf = (entry) => worstSeverity(findingsOf(entry)) ?? (entry.checked ? 'none' : 'not checked');

/** @type {Record<string, (entry: Entry) => string | string[] | undefined>} */
const facets = {
  findings: verdictOf,
  cause: (entry) => [...new Set(findingsOf(entry).map(({code}) => code))],
  role: ({purpose}) => purpose?.role,
  use: ({purpose}) =>
    (purpose ? [purpose.users > 0 ? 'used' : 'unused', ...(purpose.is_hidden ? ['hidden'] : [])] : []),
  memory: ({summary}) => summary?.shape && memoryClass(summary.shape),
  size: ({summary}) => summary?.shape && sizeClass(summary.shape),
  kind: ({summary}) => summary?.shape?.kind,
  format: ({summary}) => summary?.shape?.format,
  layout: ({summary}) => summary?.shape?.layout,
};

/** @type {Record<string, string>} */
const facetTitles = {size: 'Longer side'};
const fixedOrder = ['error', 'warning', 'note', 'not checked', 'none', ...memoryClasses];

/** @type {Record<string, (entry: Entry) => string | number>} */
const sortKeys = {
  'Folder': () => 0,
  'Name': ({name}) => name,
  'Most memory': ({summary}) => -(summary?.shape?.memory_bytes ?? 0),
  'Largest picture': ({summary}) => -(summary?.shape?.width ?? 0) * (summary?.shape?.height ?? 0),
  'Largest file': ({summary}) => -(summary?.shape?.file_bytes ?? 0),
  'Role': ({purpose}) => purpose?.role ?? '',
  'Kind': ({summary}) => summary?.shape?.kind ?? '',
  'Format': ({summary}) => summary?.shape?.format ?? '',
  'Findings': (entry) => fixedOrder.indexOf(verdictOf(entry)),
};

export const sortNames = Object.keys(sortKeys);

/** Every word must be in the path, and `*` stands for any text. */
function searchTest() {
  const words = state.search.toLowerCase().split(/\s+/).map((word) => word.split('*'));
  return (/** @type {Entry} */ {searchText}) => words.every((parts) => {
    let from = 0;
    return parts.every((part) => {
      const found = searchText.indexOf(part, from);
      from = found + part.length;
      return found >= 0;
    });
  });
}

/** A folder's own files come before its subfolders. */
const byFolder = remembered(() => [catalogue.entries], () => {
  const keyed = catalogue.entries.map((entry) => ({entry, folder: entry.path.slice(0, -entry.name.length)}));
  keyed.sort((a, b) => (a.folder === b.folder ? 0 : naturalOrder(a.folder, b.folder)) ||
    naturalOrder(a.entry.name, b.entry.name));
  return keyed.map(({entry}) => entry);
});

/** @param {Entry[]} entries Their order settles ties. */
function sorted(entries) {
  const keyOf = sortKeys[sortNames.includes(state.sort) ? state.sort : 'Folder'];
  const keyed = entries.map((entry) => ({entry, key: keyOf(entry)}));
  keyed.sort(({key: a}, {key: b}) => (typeof a === 'number' ? a - Number(b) : naturalOrder(a, String(b))));
  return keyed.map(({entry}) => entry);
}

/** The entries to show, and each filter's count, which allows for the search and for the other facets. */
const filtered = remembered(() => [catalogue.version, state.search, state.sort, state.filter.join()], () => {
  const tallies = Object.entries(facets).map(([name, valuesOf]) => ({
    name,
    valuesOf,
    chosen: state.filter.filter((filter) => filter.startsWith(`${name}:`))
      .map((filter) => filter.slice(name.length + 1)),
    counts: /** @type {Map<string, number>} */ (new Map()),
  }));
  const isFound = searchTest();
  const shown = byFolder().filter((entry) => {
    const values = tallies.map(({valuesOf}) => valuesOf(entry) ?? [])
      .map((some) => (Array.isArray(some) ? some : [some]));
    const misses = tallies.map(({chosen}, index) =>
      Number(chosen.length > 0 && !values[index].some((value) => chosen.includes(value))));
    const allMisses = misses.reduce((sum, miss) => sum + miss, Number(!isFound(entry)));
    tallies.forEach(({counts}, index) => {
      const counted = Number(allMisses === misses[index]);
      for (const value of values[index]) counts.set(value, (counts.get(value) ?? 0) + counted);
    });
    return allMisses === 0;
  });
  return {shown: sorted(shown), tallies};
});

export const shownEntries = () => filtered().shown;

/** The texture that the state names, or else the first that is shown. Nothing if it has gone. */
export const currentEntry = () => (state.texture ? catalogue.find(state.texture) : shownEntries()[0]);

/** @param {ReturnType<typeof filtered>['tallies'][0]} tally */
function facetView({name, chosen, counts}) {
  const values = [...new Set([...counts.keys(), ...chosen])]
    .sort((a, b) => fixedOrder.indexOf(a) - fixedOrder.indexOf(b) || naturalOrder(a, b));
  const buttons = values.map((value) => {
    const id = `${name}:${value}`;
    const others = state.filter.filter((filter) => filter !== id);
    const onclick = () => update({filter: chosen.includes(value) ? others : [...others, id], texture: ''});
    const button = make('button', {id, className: counts.get(value) ? 'quiet' : 'quiet empty', title: value, onclick},
      make('span', {className: 'clipped'}, value),
      make('span', {className: 'small'}, (counts.get(value) ?? 0).toLocaleString('en-GB')));
    press(button, chosen.includes(value));
    return button;
  });
  const title = facetTitles[name] ?? capitalised(name);
  return values.length > 0 && make('div', {role: 'group', ariaLabel: title}, make('h2', {}, title), ...buttons);
}

/** @param {HTMLElement} panel */
export function showFacets(panel) {
  const focusedId = panel.contains(document.activeElement) && document.activeElement?.id;
  fill(panel, ...filtered().tallies.map(facetView));
  if (focusedId) document.getElementById(focusedId)?.focus();
}
