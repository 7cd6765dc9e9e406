// Starts the page, and runs the bar along its top.

import './theme.js';
import './drop.js';
import {catalogue} from './catalogue.js';
import {converterStage, leaveConverter} from './converter.js';
import {byId, fill, toast} from './dom.js';
import {reportView} from './findings.js';
import {showGallery} from './gallery.js';
import {inspectorStage, leaveInspector, openInspector} from './inspector.js';
import {bindKeys, showKeys} from './keys.js';
import {gameTitle, setGame} from './options.js';
import {pickPath} from './picker.js';
import {withProgress} from './progress.js';
import {isShown, showScreen} from './screens.js';
import {choicesOf, send} from './server.js';
import {mayLeaveTxi} from './txi.js';
import {viewBindings} from './view.js';
import {lastPart, messageOf} from './words.js';

const game = byId('game', HTMLSelectElement);
game.append(...choicesOf('game').map((name) => new Option(gameTitle(name), name)));

function showHome() {
  const {roots, problems} = catalogue.listing;
  if (catalogue.entries.length > 0) return showGallery();
  byId('welcome-title').textContent = roots.length > 0 ? 'No textures were found' : 'Take a look at your textures';
  fill(byId('welcome-problems'), problems.length > 0 && reportView(problems.slice(0, 20)));
  showScreen('welcome');
}

function showSource() {
  const {roots, dropped} = catalogue.listing;
  const text = `${dropped ? 'Dropped: ' : ''}${roots.slice(0, 20).join(', ')}`;
  Object.assign(byId('source'), {textContent: text, title: text});
  document.title = roots.length > 0 ? `${lastPart(roots[0]) || roots[0]} · retrotex` : 'retrotex';
  byId('refresh').hidden = roots.length === 0;
  game.value = catalogue.listing.game;
  // Only with this game does a conversion read a standard DDS the way up that the gallery now shows it.
  if (game.value === 'nwnee') setGame(game.value);
}

async function chooseInput() {
  const {roots, dropped} = catalogue.listing;
  if (!mayLeaveTxi()) return;
  const path = await pickPath('Open a folder, an archive or a texture', 'input', dropped ? '' : roots[0]);
  if (path) await withProgress('Opening', () => catalogue.open({paths: [path]}));
}

async function quit() {
  if (!mayLeaveTxi()) return;
  await send('quit', {}, {method: 'POST', body: ''});
  showScreen('stopped');
  for (const control of document.querySelectorAll('header :is(button, select)')) control.toggleAttribute('disabled');
}

catalogue.addEventListener('listed', (event) => {
  const {refreshed} = /** @type {CustomEvent} */ (event).detail;
  showSource();
  if (refreshed && catalogue.entries.length > 0) return;
  showHome();
  if (catalogue.entries.length === 1) openInspector(catalogue.entries, 0, showGallery);
});

byId('open').onclick = byId('welcome-open').onclick = chooseInput;
byId('refresh').onclick = game.onchange = () => catalogue.refresh(catalogue.entries, game.value);
byId('help').onclick = showKeys;
byId('quit').onclick = quit;
addEventListener('home', showHome);
addEventListener('unhandledrejection', (event) => toast(messageOf(event.reason), 'error'));
addEventListener('popstate', () => {
  if (isShown('converter')) leaveConverter();
  else if (isShown('inspector')) leaveInspector();
});

bindKeys('Pictures', ['inspector', 'converter'],
  viewBindings(() => (isShown('inspector') ? inspectorStage : converterStage)));
bindKeys('Anywhere', ['welcome', 'gallery', 'inspector', 'converter'], [
  {keys: ['O'], help: 'Open', run: chooseInput},
  {keys: ['?'], help: 'These keys', run: showKeys},
]);

catalogue.load();
