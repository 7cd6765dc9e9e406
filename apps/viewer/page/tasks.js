// What a modder comes to the converter for. A task only fills in the form, so its choices can be seen and changed.

import {catalogue} from './catalogue.js';
import {optionValue} from './options.js';
import {session} from './server.js';
import {rememberExport, settings} from './settings.js';
import {navigate, startAfresh, state, update} from './state.js';
import {lastPart, stemOf} from './words.js';

/** @typedef {import('./settings.js').Export} Export */

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} text
 * @property {string[]} fields The options that are shown first.
 * @property {boolean} [showsGames]
 * @property {() => {option: string[], output: string}} start
 * @property {() => string | false} obstacle Why it cannot be done yet.
 */

/** @param {string} path */
const isArchive = (path) => /\.(hak|erf|mod)["'\s]*$/i.test(path);

/** The one place that is open, as an absolute path. */
const place = () => (catalogue.listing.places.length === 1 ? catalogue.listing.places[0] : '');

const exportOfPictures = () => settings.exports.find(({pictures}) => pictures === place());
const exportOfOriginals = () => settings.exports.find(({originals}) => originals === place());

/** The folder of an earlier export, or else one that no other place has been exported to. */
function picturesFolder() {
  const usual = `${session.documents || '.'}/retrotex/${stemOf(place() || catalogue.listing.roots[0]) || 'pictures'}`;
  const isTaken = (/** @type {string} */ path) => settings.exports.some(({pictures}) => pictures === path);
  let path = usual;
  for (let number = 2; isTaken(path); number++) path = `${usual}-${number}`;
  return exportOfOriginals()?.pictures ?? path;
}

/** @param {Export} [earlier] */
const puttingBack = (earlier) =>
  ({option: [...(earlier ? [`like=${earlier.originals}`] : []), 'update='], output: earlier?.output ?? ''});

const needsGame = () => !state.game && 'Choose the game first.';

/** @type {Record<string, Task>} */
export const tasks = {
  paint: {
    title: 'Export for painting',
    text: 'Saves pictures that any paint program opens. Keep their names, and retrotex can put them back.',
    fields: ['to', 'alpha'],
    start: () => ({option: ['to=png'], output: picturesFolder()}),
    obstacle: () => isArchive(state.output) &&
      'Pictures go in a folder. To fill an archive, choose “Build for a game”.',
  },
  back: {
    title: 'Put edited pictures back',
    text: 'Makes each picture that is open like its original again: the same format, mips and TXI.',
    fields: ['like', 'watch'],
    start: () => puttingBack(exportOfPictures()),
    obstacle: () => !optionValue('like')?.trim() && 'Say where the originals are.',
  },
  build: {
    title: 'Build for a game',
    text: 'Gives each texture the format that the game wants. Save in a folder, or in a HAK such as mymod.hak.',
    fields: ['quality', 'max-size', 'prefer'],
    showsGames: true,
    start: () => ({option: [], output: ''}),
    obstacle: needsGame,
  },
  shrink: {
    title: 'Shrink a folder',
    text: 'Compresses the textures where they are. Each original is moved to another folder, and none is deleted.',
    fields: ['max-size', 'prefer', 'move-originals'],
    showsGames: true,
    start: () => (catalogue.listing.is_plain_folder
      ? {option: [`move-originals=${place()}-originals`], output: place()}
      : {option: [], output: ''}),
    obstacle: () =>
      (catalogue.listing.is_plain_folder ? needsGame() : 'Use Open to choose one folder, such as Override.'),
  },
  other: {
    title: 'Something else',
    text: 'Choose the kind, the format and the size yourself.',
    fields: ['to', 'format', 'quality', 'mips', 'alpha', 'resize', 'max-size', 'like'],
    start: () => ({option: [], output: ''}),
    obstacle: () => false,
  },
};

export const currentTask = () => (Object.hasOwn(tasks, state.task) ? tasks[state.task] : tasks.other);

/** @param {boolean} alone Whether to take only the texture in the inspector. */
export function openConverter(alone) {
  const isGameItself = catalogue.listing.override_folder && !catalogue.listing.is_plain_folder;
  const task = exportOfPictures() ? 'back' : state.game && !isGameItself ? 'build' : 'paint';
  navigate({screen: 'converter', alone, task, ...tasks[task].start()});
}

/** @param {Export} earlier */
export function putBack(earlier) {
  const {pictures, game} = earlier;
  startAfresh({open: [pictures], game, screen: 'converter', task: 'back', ...puttingBack(earlier)});
}

/** @param {string} task */
export function chooseTask(task) {
  const earlier = task === 'back' && !exportOfPictures() && exportOfOriginals();
  if (earlier) putBack(earlier);
  else update({task, ...tasks[task].start()});
}

/** @param {string} output The full path of a conversion that has started. */
export function rememberTask(output) {
  const earlier = exportOfPictures();
  if (state.task === 'back' && earlier) rememberExport({...earlier, game: state.game, output});
  if (state.task !== 'paint' || !place()) return;
  // The originals are never the destination, unless the user makes them so. A HAK would win over Override.
  const extension = /\.(hak|mod)$/i.test(lastPart(place())) ? '.hak' : '';
  const {override_folder} = catalogue.listing;
  const takesOverride = override_folder && !extension && !catalogue.listing.is_plain_folder;
  const back = takesOverride ? override_folder : `${output}-ready${extension}`;
  rememberExport({pictures: output, originals: place(), game: state.game, output: back});
}
