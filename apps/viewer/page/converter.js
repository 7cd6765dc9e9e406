// The converter: options, a preview of what they give, and the export.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {byId, clamp, fill, make} from './dom.js';
import {runExport} from './export.js';
import {findingViews} from './findings.js';
import {bindKeys} from './keys.js';
import {chosenOptions} from './options.js';
import {pickPath} from './picker.js';
import {enterScreen, isShown} from './screens.js';
import {getPictures, latestOnly, post} from './server.js';
import {Stage} from './stage.js';
import {addViewTools, View} from './view.js';
import {bytesText, counted, shapeText} from './words.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

const view = new View();
const before = new Stage('before-stage', view);
const after = new Stage('after-stage', view);
export const converterStage = before;
const output = byId('output', HTMLInputElement);
const overwrite = byId('overwrite', HTMLSelectElement);

/** @type {{entries: Entry[], index: number, onLeave: () => void}} */
let job = {entries: [], index: 0, onLeave: () => {}};

/** @type {Record<string, string>} */
const methodTexts = {
  copied: 'Copied exactly',
  rewrapped: 'Not recompressed',
  patched: 'Only changes encoded',
  encoded: 'Encoded',
};

/** @param {Entry[]} entries */
function request(entries) {
  return {listing: catalogue.listing.serial, ids: entries.map(({id}) => id), options: chosenOptions()};
}

function exportRequest() {
  const wanted = request(job.entries);
  if (overwrite.value) wanted.options.push([overwrite.value, '']);
  return {...wanted, output: output.value.trim()};
}

const showCommand = latestOnly(async () => {
  const wanted = exportRequest();
  fill(byId('convert-command'), commandView(await post('command', {...wanted, output: wanted.output || 'converted'})));
});

/** @param {Preview} preview */
function showMeasures({before: {shape: was}, after: {shape: is}, psnr, method = ''}) {
  /** @type {(name: string, value: string) => HTMLElement} */
  const measure = (name, value) => make('div', {}, make('dt', {}, name), make('dd', {}, value));
  const decibels = (/** @type {number | null} */ value) => (value === null ? 'Exact' : `${value.toFixed(1)} dB`);
  fill(byId('measures'), ...(was && is ? [
    measure('File size', `${bytesText(was.file_bytes)} → ${bytesText(is.file_bytes)}`),
    measure('Colour PSNR', psnr ? decibels(psnr.rgb) : 'Sizes differ'),
    psnr && measure('Alpha PSNR', decibels(psnr.alpha)),
    measure('Texels', methodTexts[method]),
  ] : []));
}

const showPreview = latestOnly(async (isStale) => {
  /** @type {Preview} */
  const preview = await post('preview', request([job.entries[job.index]]));
  const pictures = isStale() ? [] : await getPictures('preview-pictures', {serial: preview.serial});
  if (isStale()) return;
  const sides = /** @type {const} */ ([
    ['before', before, 'This file cannot be read'],
    ['after', after, 'This cannot be done'],
  ]);
  sides.forEach(([side, stage, failure], index) => {
    const {shape, findings} = preview[side];
    const picture = pictures[index];
    byId(`${side}-caption`).textContent = shape ? shapeText(shape) : '';
    if (typeof picture === 'object') stage.show(picture);
    else stage.showFailure(failure, findingViews(findings));
  });
  showMeasures(preview);
  fill(byId('preview-findings'), ...findingViews(preview.after.shape ? preview.after.findings : []));
});

function update() {
  const {entries, index} = job;
  byId('converter-name').textContent = entries.length > 1 ? counted(entries.length, 'texture') : entries[0].name;
  byId('preview-steps').hidden = entries.length === 1;
  byId('preview-position').textContent = entries[index].name;
  after.wait();
  showPreview();
  showCommand();
}

/**
 * @param {Entry[]} entries
 * @param {() => void} onLeave
 */
export function openConverter(entries, onLeave) {
  job = {entries, index: 0, onLeave};
  before.show();
  after.show();
  view.fit();
  enterScreen('converter');
  update();
}

export const leaveConverter = () => job.onLeave();

/** @param {number} step */
function move(step) {
  job.index = clamp(job.index + step, 0, job.entries.length - 1);
  view.fit();
  update();
}

async function chooseOutput() {
  output.value = (await pickPath('Save in', 'folder', output.value)) ?? output.value;
  showCommand();
}

async function exportToFolder() {
  if (!output.value.trim()) await chooseOutput();
  if (!output.value.trim()) return;
  await runExport(exportRequest());
  // The output may lie among the files that are open.
  await catalogue.refresh([]);
}

catalogue.addEventListener('listed', () => {
  if (!isShown('converter')) return;
  if (job.entries.every((entry) => catalogue.has(entry))) update();
  else dispatchEvent(new Event('home'));
});

addViewTools(byId('converter-tools'), before);
byId('options').onchange = update;
output.oninput = overwrite.onchange = showCommand;
byId('converter-back').onclick = leaveConverter;
byId('preview-previous').onclick = () => move(-1);
byId('preview-next').onclick = () => move(1);
byId('choose-output').onclick = chooseOutput;
byId('export').onclick = exportToFolder;
byId('download').onclick = () => runExport(request(job.entries));

bindKeys('Convert', ['converter'], [
  {keys: ['ArrowLeft', 'ArrowRight'], help: 'Preview another', run: (next) => move(next ? 1 : -1)},
  {keys: ['Ctrl+Enter'], help: 'Convert', run: exportToFolder, whileTyping: true},
  {keys: ['Escape'], help: 'Back', run: leaveConverter, whileTyping: true},
]);
