// The inspector's panel: what the file says about its texture, and how it stands among the others.

import {commandView} from './command.js';
import {byId, fields, fill, firstRows, make, section} from './dom.js';
import {findingViews} from './findings.js';
import {bytesText, counted, lastPart, sizeText} from './words.js';

/**
 * @param {Shape} shape
 * @param {Details} details
 */
function overview(shape, {row_order, alpha_mean}) {
  const layers = counted(shape.layers, shape.layout === 'cube' ? 'face' : 'frame');
  return fields([
    ['Kind', shape.kind],
    ['Format', shape.format],
    ['Size', `${sizeText(shape)}, ${counted(shape.levels, 'level')}`],
    shape.layout !== 'plain' && ['Layout', `${shape.layout}, ${layers}`],
    ['Rows', row_order],
    alpha_mean !== undefined && ['Alpha mean', String(alpha_mean)],
    ['File', bytesText(shape.file_bytes)],
    ['In memory', bytesText(shape.memory_bytes)],
  ]);
}

/** @param {string[]} colours Each is #rrggbb. */
function palette(colours) {
  return make('div', {className: 'palette'}, ...colours.map((colour, index) => {
    const swatch = make('i', {title: `${index}: ${colour}`});
    swatch.style.background = colour;
    return swatch;
  }));
}

/** @param {Details} details */
export function showFacts(details) {
  const {shape, colour_table, header, command} = details;
  fill(byId('facts'),
    shape && section('Texture', overview(shape, details)),
    colour_table && section(shape?.format.includes('yiq') ? 'NCC table' : 'Palette', palette(colour_table)));
  fill(byId('more-facts'),
    header && section('Header', fields(Object.entries(header))),
    section('Command line', commandView(command)));
}

/** @type {(title: string, paths: string[], textOf?: (path: string) => string) => [string, Node] | false} */
const pathsRow = (title, paths, textOf = (path) => path) => paths.length > 0 &&
  [title, make('div', {}, ...firstRows(paths, 5, (path) => make('div', {title: path}, textOf(path))))];

/** @param {Standing} standing */
export function showStanding({findings, purpose, hidden_by, hides}) {
  fill(byId('standing'),
    findings.length > 0 && section('Findings', ...findingViews(findings)),
    purpose && section('Use', fields([
      ['Role', make('div', {}, purpose.role, make('p', {className: 'muted'}, purpose.reason))],
      pathsRow('Used by', purpose.used_by, lastPart) || ['Used by', 'nothing that is open'],
      pathsRow('Hidden by', hidden_by),
      pathsRow('Hides', hides),
    ])));
}
