// The converter: a task and its options, a preview of what they give, and the conversion itself.

import {catalogue, selectedKeys} from './catalogue.js';
import {commandView} from './command.js';
import {hasDestination} from './destination.js';
import {byId, clamp, fill, make, press} from './dom.js';
import {currentEntry, shownEntries} from './filters.js';
import {findingViews} from './findings.js';
import {bindKeys} from './keys.js';
import {inPageWords} from './option_words.js';
import {chosenOptions, optionRows, optionValue, showOptions} from './options.js';
import {isShown} from './screens.js';
import {choicesOf, getPictures, post, reasonOf, session} from './server.js';
import {Stage} from './stage.js';
import {follow, navigate, onChange, remembered, state, update} from './state.js';
import {chooseTask, currentTask, rememberTask, tasks} from './tasks.js';
import {addViewTools, View} from './view.js';
import {bytesText, counted, gameTitle, shapeText} from './words.js';
import {runWriting} from './writing.js';

const view = new View();
const before = new Stage('before-stage', view);
const after = new Stage('after-stage', view);
export const converterStage = before;

// The page has other controls for these, or no use for them.
const elsewhere = ['game', 'match', 'force', 'update', 'dry-run'];

/** @type {Record<string, string>} */
const methodTexts = {
  copied: 'Copied exactly',
  rewrapped: 'Not recompressed',
  patched: 'Only changes encoded',
  encoded: 'Encoded',
};

const subjects = remembered(() => [state.alone && currentEntry(), state.selection, shownEntries()], () => {
  if (state.alone) return [currentEntry() ?? []].flat();
  return state.selection.length > 0 ? catalogue.entries.filter(({key}) => selectedKeys().has(key)) : shownEntries();
});

const previewed = () => subjects().find(({key}) => key === state.texture) ?? subjects().at(0);
const isReady = () => isShown('converter') && catalogue.isSettled && subjects().length > 0;

const request = (entries = subjects(), output = state.output) =>
  ({listing: catalogue.listing.serial, ids: entries.map(({id}) => id), options: chosenOptions(), output});

const taskButtons = Object.entries(tasks).map(([value, {title}]) =>
  make('button', {id: `task-${value}`, value, onclick: () => chooseTask(value)}, title));
const gameButtons = choicesOf('game').map((value) =>
  make('button', {id: `preset-${value}`, value, onclick: () => update({game: value})}, gameTitle(value)));
fill(byId('tasks'), ...taskButtons);
fill(byId('games'), ...gameButtons);

const foldedOptions = () =>
  session.options.map(({name}) => name).filter((name) => ![...currentTask().fields, ...elsewhere].includes(name));

const layOutTask = remembered(() => [currentTask()], () => {
  const {text, fields, showsGames} = currentTask();
  byId('task-text').textContent = text;
  byId('games').hidden = !showsGames;
  fill(byId('task-options'), ...optionRows(fields));
  fill(byId('more-options'), ...optionRows(foldedOptions()));
});

const clearForOtherTexture = remembered(() => [previewed()], () => {
  for (const stage of [before, after]) stage.show();
  for (const id of ['before-caption', 'after-caption', 'measures', 'preview-findings']) fill(byId(id));
  view.fit();
});

onChange(() => {
  if (!isShown('converter')) return;
  const count = subjects().length;
  const obstacle = currentTask().obstacle() || (count === 0 && catalogue.isSettled && 'There is nothing to convert.');
  const folded = foldedOptions().filter((name) => optionValue(name) !== undefined).length;
  layOutTask();
  showOptions();
  clearForOtherTexture();
  for (const button of taskButtons) press(button, tasks[button.value] === currentTask());
  for (const button of gameButtons) press(button, button.value === state.game);
  byId('converter-name').textContent = count === 1 ? subjects()[0].name : counted(count, 'texture');
  byId('preview-steps').hidden = count < 2;
  byId('preview-position').textContent = previewed()?.name ?? '';
  byId('more-title').textContent = `All options${folded ? ` · ${folded} set` : ''}`;
  byId('obstacle').textContent = obstacle || '';
  byId('export').textContent = optionValue('watch') === undefined ? 'Convert' : 'Convert and watch';
  for (const id of ['export', 'download']) byId(id, HTMLButtonElement).disabled = Boolean(obstacle);
});

follow(() => isReady() && request(), async (wanted, isStale) => {
  /** @type {Plan | string} */
  const plan = await post('plan', wanted).catch(reasonOf);
  if (isStale()) return;
  fill(byId('convert-command'), typeof plan === 'object' && commandView(plan.command));
  byId('left-out').textContent = typeof plan === 'object' && plan.left_out > 0
    ? `${counted(plan.left_out, 'texture')} in that folder will be left out, since it is the destination.` : '';
});

/** @param {Preview} preview */
function showMeasures({before: {shape: was}, after: {shape: is}, psnr, method = ''}) {
  /** @type {(name: string, value: string) => HTMLElement} */
  const measure = (name, value) => make('div', {}, make('dt', {}, name), make('dd', {}, value));
  const decibels = (/** @type {number | null} */ value) => (value === null ? 'Exact' : `${value.toFixed(1)} dB`);
  fill(byId('measures'), ...(was && is ? [
    measure('File size', `${bytesText(was.file_bytes)} → ${bytesText(is.file_bytes)}`),
    psnr && measure(psnr.scaled_back ? 'Colour PSNR, scaled back' : 'Colour PSNR', decibels(psnr.rgb)),
    psnr && measure('Alpha PSNR', decibels(psnr.alpha)),
    measure('Texels', methodTexts[method]),
  ] : []));
}

/** Of the destination, only an extension can change the result. */
const previewOutput = () => `preview${state.output.match(/\.\w{3}(?=["'\s]*$)/)?.[0] ?? ''}`;

follow(() => isReady() && request([previewed() ?? []].flat(), previewOutput()), async (wanted, isStale) => {
  /** @type {Preview | string} */
  const preview = await post('preview', wanted).catch(reasonOf);
  if (isStale()) return;
  if (typeof preview === 'string') {
    fill(byId('measures'));
    return after.showFailure('This cannot be done', [make('p', {}, inPageWords(preview))]);
  }
  const pictures = await getPictures('preview-pictures', {serial: preview.pictures});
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
}, () => after.wait());

/** @param {number} step */
function move(step) {
  const index = subjects().findIndex((entry) => entry === previewed());
  if (index >= 0) update({texture: subjects()[clamp(index + step, 0, subjects().length - 1)].key});
}

async function convert() {
  if (!(await hasDestination())) return;
  await runWriting('Converting', async () => rememberTask(await post('convert', request())));
}

const leave = () => navigate({screen: state.alone ? 'inspector' : 'gallery'});

addViewTools(byId('converter-tools'), before);
byId('converter-back').onclick = leave;
byId('preview-previous').onclick = () => move(-1);
byId('preview-next').onclick = () => move(1);
byId('export').onclick = convert;
byId('download').onclick = () => runWriting('Converting', () => post('convert-for-download', request()));

bindKeys('Convert', ['converter'], [
  {keys: ['ArrowLeft', 'ArrowRight'], help: 'Preview another', run: (next) => move(next ? 1 : -1)},
  {keys: ['Ctrl+Enter'], help: 'Convert', run: () => byId('export').click(), whileTyping: true},
  {keys: ['Escape'], help: 'Back', run: leave, whileTyping: true},
]);
