// The start screen: the games on this computer, recent places, and pictures that are out for painting.

import {catalogue} from './catalogue.js';
import {byId, fill, icon, make, section} from './dom.js';
import {causeViews} from './findings.js';
import {pickPath} from './picker.js';
import {isShown} from './screens.js';
import {get} from './server.js';
import {settings} from './settings.js';
import {follow, onChange, remembered, startAfresh, state} from './state.js';
import {putBack} from './tasks.js';
import {gameTitle, lastPart} from './words.js';

/** @type {(path: string) => Promise<Path>} */
const describe = (text) => get('path', {text});

export async function chooseInput() {
  const path = await pickPath('Open a folder, an archive or a texture', 'input', catalogue.listing.places[0]);
  if (!path) return;
  const game = (await describe(path)).game || state.game;
  const isOpen = state.open.length === 1 && state.open[0] === path;
  startAfresh({open: [path], game});
  if (isOpen) catalogue.refresh();
}

/** @type {(name: string, path: string, onclick: () => void) => HTMLElement} */
const placeButton = (name, path, onclick) => make('button', {className: 'quiet place', title: path, onclick},
  icon('folder'), make('b', {className: 'clipped'}, name), make('span', {className: 'small clipped'}, path));

/** @type {(id: string, title: string, buttons: HTMLElement[]) => void} */
const showPlaces = (id, title, buttons) => void fill(byId(id), buttons.length > 0 && section(title, ...buttons));

/** @type {<Item>(items: Item[], pathOf: (item: Item) => string) => Promise<Item[]>} */
const stillThere = async (items, pathOf) => {
  const found = await Promise.all(items.map((item) => describe(pathOf(item)).catch(() => undefined)));
  return items.filter((_, index) => found[index]?.exists);
};

follow(() => isShown('start'), async () => {
  /** @type {Install[]} */
  const installs = await get('installs');
  showPlaces('installs', 'Games on this computer', installs.map(({path, game, is_user_folder}) =>
    placeButton(gameTitle(game) + (is_user_folder ? ' user folder' : ''), path,
      () => startAfresh({open: [path], game}))));
});

follow(() => isShown('start'), async () => {
  const places = await stillThere(settings.places, ({open}) => open[0]);
  const exports = await stillThere(settings.exports, ({pictures}) => pictures);
  showPlaces('recent', 'Recent', places.map(({open, game}) =>
    placeButton(open.map(lastPart).join(', '), open[0], () => startAfresh({open, game}))));
  showPlaces('exports', 'Put edited pictures back', exports.map((earlier) =>
    placeButton(lastPart(earlier.originals), earlier.pictures, () => putBack(earlier))));
});

onChange(remembered(() => [catalogue.listing, catalogue.failure], () => {
  const {listing, entries, failure} = catalogue;
  const isEmpty = listing.serial > 0 && entries.length === 0;
  byId('start-title').textContent =
    failure ? 'That could not be opened' : isEmpty ? 'No textures were found' : 'Take a look at your textures';
  fill(byId('start-problems'), failure, ...(isEmpty ? causeViews(listing.problems) : []));
}));

byId('start-open').onclick = chooseInput;
