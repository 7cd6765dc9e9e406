// The portrait maker: a box to crop a picture with, and the five files that NWN needs.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {hasDestination, overwriteOption} from './destination.js';
import {byId, clamp, contextOf, fields, fill, make, showValue} from './dom.js';
import {currentEntry} from './filters.js';
import {arrowKeys, bindKeys} from './keys.js';
import {inPageWords} from './option_words.js';
import {optionValue, setOptions} from './options.js';
import {isShown} from './screens.js';
import {get, getPictures, post, reasonOf} from './server.js';
import {follow, navigate, onChange, redraw, state} from './state.js';
import {sizeText} from './words.js';
import {runWriting} from './writing.js';

const heightPerWidth = 25 / 16;
const leastWidthTexels = 16;

const frame = byId('crop-picture');
const box = byId('crop-box');
const name = byId('portrait-name', HTMLInputElement);
const scale = byId('portrait-scale', HTMLSelectElement);

/** @type {PortraitPicture & {key: string} | undefined} */
let loaded;
let problem = '';

const picture = () => (isShown('portrait') && loaded?.key === state.texture ? loaded : undefined);

function address() {
  const entry = isShown('portrait') && currentEntry();
  return entry && catalogue.address(entry);
}

/** X, Y, width and height, in texels. */
const crop = () => optionValue('crop')?.split(',').map(Number) ?? picture()?.crop ?? [0, 0, 0, 0];

/** @type {(x: number, y: number, width: number) => void} It keeps its shape, and stays on the picture. */
function setCrop(x, y, wanted) {
  const {width = 0, height = 0} = picture() ?? {};
  const across = Math.floor(Math.min(Math.max(leastWidthTexels, wanted), width, height / heightPerWidth));
  const down = Math.round(across * heightPerWidth);
  const corner = [clamp(x, 0, width - across), clamp(y, 0, height - down)].map(Math.round);
  if (across > 0) setOptions({crop: [...corner, across, down].join()});
}

function order() {
  const [shown, wanted] = [picture(), address()];
  return shown && wanted &&
    {...wanted, name: optionValue('name') ?? shown.name, crop: crop(), scale: Number(optionValue('scale') ?? 1)};
}

const orderToSave = () => ({...order(), output: state.output, overwrite: overwriteOption()});

/** @type {(canvas: HTMLCanvasElement, texels: ImageData | string) => HTMLCanvasElement} */
function painted(canvas, texels) {
  if (typeof texels === 'string') return canvas;
  contextOf(Object.assign(canvas, {width: texels.width, height: texels.height})).putImageData(texels, 0, 0);
  return canvas;
}

onChange(() => {
  if (!isShown('portrait')) return;
  const shown = picture();
  byId('portrait-title').textContent = `Portraits from ${currentEntry()?.name ?? 'a picture that has gone'}`;
  byId('portrait-problem').textContent = problem;
  const canSave = order() && !problem;
  for (const id of ['portrait-save', 'portrait-download']) byId(id, HTMLButtonElement).disabled = !canSave;
  frame.hidden = byId('portraits').hidden = !shown;
  if (!shown) return;
  showValue(name, optionValue('name') ?? shown.name);
  showValue(scale, optionValue('scale') ?? '');
  const [left, top, width, height] =
    crop().map((texels, index) => `${(100 * texels) / (index % 2 ? shown.height : shown.width)}%`);
  Object.assign(box.style, {left, top, width, height});
  frame.style.setProperty('--aspect', String(shown.width / shown.height));
});

/**
 * Gives a reply with its pictures, or else shows why there is none.
 * @param {Promise<any>} request
 * @param {() => boolean} isStale
 */
async function withPictures(request, isStale) {
  const reply = await request.catch(reasonOf);
  const failed = typeof reply === 'string';
  const pictures = failed || isStale() ? [] : await getPictures('preview-pictures', {serial: reply.pictures});
  if (isStale()) return undefined;
  problem = failed ? inPageWords(reply) : '';
  redraw();
  return failed ? undefined : {reply, pictures};
}

follow(address, async (wanted, isStale) => {
  const result = await withPictures(get('portrait-picture', wanted), isStale);
  if (!result) return;
  loaded = {...result.reply, key: state.texture};
  painted(byId('crop-canvas', HTMLCanvasElement), result.pictures[0]);
  redraw();
});

follow(order, async (wanted, isStale) => {
  const {reply, pictures = []} = (await withPictures(post('portrait-preview', wanted), isStale)) ?? {};
  if (isStale()) return;
  const canvases = pictures.map((texels) => painted(make('canvas'), texels));
  fill(byId('portraits'), ...canvases, fields(canvases.map((canvas, index) => [reply.names[index], sizeText(canvas)])));
});

follow(() => order() && orderToSave(), async (wanted, isStale) => {
  const command = await post('portrait-command', wanted).catch(reasonOf);
  if (!isStale()) fill(byId('portrait-command'), typeof command === 'object' && commandView(command));
});

box.onpointerdown = (/** @type {PointerEvent} */ down) => {
  const [x, y, width] = crop();
  const {width: wholeWidth = 0, height: wholeHeight = 0} = picture() ?? {};
  const texelsPerPixel = wholeWidth / frame.clientWidth;
  const room = Math.min(wholeWidth - x, (wholeHeight - y) / heightPerWidth);
  box.setPointerCapture(down.pointerId);
  box.onpointermove = ({clientX, clientY}) => {
    const [across, downwards] =
      [clientX - down.clientX, clientY - down.clientY].map((pixels) => pixels * texelsPerPixel);
    if (down.target === box) setCrop(x + across, y + downwards, width);
    else setCrop(x, y, Math.min(room, width + (across + downwards / heightPerWidth) / 2));
  };
};
box.onlostpointercapture = () => (box.onpointermove = null);

/** @type {(across: number, down: number, wider: number) => void} Each counts steps of a twentieth of the box. */
function nudge(across, down, wider) {
  const [x, y, width] = crop();
  const step = Math.ceil(width / 20);
  setCrop(x + across * step, y + down * step, width + wider * step);
}

const leave = () => navigate({screen: 'inspector'});

name.oninput = () => setOptions({name: name.value});
scale.onchange = () => setOptions({scale: scale.value || undefined});
byId('portrait-back').onclick = leave;
byId('portrait-download').onclick = () =>
  runWriting('Making portraits', () => post('portraits', orderToSave(), {download: 1}));
byId('portrait-save').onclick = async () => {
  if (await hasDestination()) await runWriting('Making portraits', () => post('portraits', orderToSave()));
};

bindKeys('Portrait', ['portrait'], [
  {keys: arrowKeys, help: 'Move the box', run: (arrow) => nudge([-1, 1, 0, 0][arrow], [0, 0, -1, 1][arrow], 0)},
  {keys: ['-', '+', '='], help: 'Smaller, larger box', run: (index) => nudge(0, 0, index ? 1 : -1)},
  {keys: ['Ctrl+Enter'], help: 'Save', run: () => byId('portrait-save').click(), whileTyping: true},
  {keys: ['Escape'], help: 'Back', run: leave, whileTyping: true},
]);
