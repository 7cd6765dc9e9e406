// The inspector's panel: what the file says about its texture.

import {commandView} from './command.js';
import {byId, fields, fill, make} from './dom.js';
import {findingViews} from './findings.js';
import {bytesText, counted, sizeText} from './words.js';

/** @type {(title: string, ...content: Node[]) => HTMLElement} */
const section = (title, ...content) => make('section', {}, make('h2', {}, title), ...content);

/**
 * @param {Shape} shape
 * @param {Details} details
 */
function overview(shape, {row_order, memory_bytes = 0, alpha_mean}) {
  const layers = counted(shape.layers, shape.layout === 'cube' ? 'face' : 'frame');
  return fields([
    ['Kind', shape.kind],
    ['Format', shape.format],
    ['Size', `${sizeText(shape)}, ${counted(shape.levels, 'level')}`],
    shape.layout !== 'plain' && ['Layout', `${shape.layout}, ${layers}`],
    ['Rows', row_order],
    alpha_mean !== undefined && ['Alpha mean', String(alpha_mean)],
    ['File', bytesText(shape.file_bytes)],
    ['In memory', bytesText(memory_bytes)],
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
  const {shape, findings, colour_table, header, command} = details;
  fill(byId('facts'),
    shape && section('Texture', overview(shape, details)),
    shape && findings.length > 0 && section('Findings', ...findingViews(findings)),
    colour_table && section(shape?.format.includes('yiq') ? 'NCC table' : 'Palette', palette(colour_table)));
  fill(byId('more-facts'),
    header && section('Header', fields(Object.entries(header))),
    section('Command line', commandView(command)));
}
