// Searching, filtering and sorting the catalogue, with the side panel of filters.

import {byId, fill, make, press} from './dom.js';
import {worstSeverity} from './findings.js';
import {capitalised} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

/** @param {Shape} shape */
function sizeClass({width, height}) {
  return `up to ${Math.max(32, 2 ** Math.ceil(Math.log2(Math.max(width, height))))}`;
}

/** @type {Record<string, (summary: Summary) => string | undefined>} */
const facetValues = {
  findings: ({findings}) => worstSeverity(findings) ?? 'none',
  kind: ({shape}) => shape?.kind,
  layout: ({shape}) => shape?.layout,
  size: ({shape}) => shape && sizeClass(shape),
  format: ({shape}) => shape?.format,
};

const facets = Object.entries(facetValues).map(([name, valueOf]) =>
  ({name, valueOf, chosen: /** @type {Set<string>} */ (new Set())}));

const collator = new Intl.Collator('en', {numeric: true});
const severityOrder = ['error', 'warning', 'note', 'none'];

/** @type {Record<string, (entry: Entry) => string | number>} */
const sortKeys = {
  'Folder': () => 0,
  'Name': ({name}) => name.toLowerCase(),
  'Largest picture': ({summary}) => -(summary?.shape?.width ?? 0) * (summary?.shape?.height ?? 0),
  'Largest file': ({summary}) => -(summary?.shape?.file_bytes ?? 0),
  'Kind': ({summary}) => summary?.shape?.kind ?? '',
  'Format': ({summary}) => summary?.shape?.format ?? '',
  'Findings': ({summary}) => severityOrder.indexOf(worstSeverity(summary?.findings ?? []) ?? 'none'),
};

const search = byId('search', HTMLInputElement);
const sort = fill(byId('sort', HTMLSelectElement), ...Object.keys(sortKeys).map((name) => new Option(name, name)));
const panel = byId('facets');
let onChange = () => {};

/** @param {() => void} listener */
export function onFilterChange(listener) {
  onChange = search.oninput = sort.onchange = listener;
}

export function clearFilters() {
  search.value = '';
  for (const facet of facets) facet.chosen.clear();
}

/** Every word must be in the path, and `*` stands for any text. */
function searchTest() {
  const words = search.value.toLowerCase().split(/\s+/).map((word) => word.split('*'));
  return (/** @type {Entry} */ {searchText}) => words.every((parts) => {
    let from = 0;
    return parts.every((part) => {
      const found = searchText.indexOf(part, from);
      from = found + part.length;
      return found >= 0;
    });
  });
}

/** @param {Entry[]} entries In the order of the listing, which settles ties. */
function sorted(entries) {
  const keyed = entries.map((entry) => ({entry, key: sortKeys[sort.value](entry)}));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({entry}) => entry);
}

/**
 * @param {typeof facets[0]} facet
 * @param {Map<string, number>} counts
 */
function facetView({name, chosen}, counts) {
  const values = [...new Set([...counts.keys(), ...chosen])]
    .sort((a, b) => severityOrder.indexOf(a) - severityOrder.indexOf(b) || collator.compare(a, b));
  const buttons = values.map((value) => {
    const toggle = () => {
      if (!chosen.delete(value)) chosen.add(value);
      onChange();
    };
    const count = make('span', {className: 'small'}, (counts.get(value) ?? 0).toLocaleString('en-GB'));
    const button = make('button', {id: `${name}:${value}`, className: 'quiet', onclick: toggle}, value, count);
    button.classList.toggle('empty', !counts.get(value));
    press(button, chosen.has(value));
    return button;
  });
  return make('div', {role: 'group', ariaLabel: name}, make('h2', {}, capitalised(name)), ...buttons);
}

/**
 * Gives the entries to show, in order. Each filter's counts allow for the search and for the other filters.
 * @param {Entry[]} entries
 */
export function applyFilters(entries) {
  /** @type {Map<string, number>[]} */
  const counts = facets.map(() => new Map());
  const isFound = searchTest();
  const shown = entries.filter((entry) => {
    const values = facets.map(({valueOf}) => entry.summary && valueOf(entry.summary));
    const misses = facets.map(({chosen}, index) => Number(chosen.size > 0 && !chosen.has(values[index] ?? '')));
    const allMisses = misses.reduce((sum, miss) => sum + miss, Number(!isFound(entry)));
    values.forEach((value, index) => {
      if (value) counts[index].set(value, (counts[index].get(value) ?? 0) + Number(allMisses === misses[index]));
    });
    return allMisses === 0;
  });

  const focusedId = panel.contains(document.activeElement) && document.activeElement?.id;
  fill(panel, ...facets.map((facet, index) => facetView(facet, counts[index])));
  if (focusedId) document.getElementById(focusedId)?.focus();
  return sorted(shown);
}
