// Starts the page, and runs the bar along its top.

import './theme.js';
import './screens.js';
import {catalogue} from './catalogue.js';
import {converterStage} from './converter.js';
import {byId, showValue} from './dom.js';
import {copyDropAgain} from './drop.js';
import './health.js';
import {inspectorStage} from './inspector.js';
import './gallery.js';
import {bindKeys, showKeys} from './keys.js';
import './portrait.js';
import {isShown, showStopped, workingScreens} from './screens.js';
import {choicesOf, send, session, showError} from './server.js';
import {chooseInput} from './start.js';
import {navigate, onChange, state, update} from './state.js';
import {mayDiscardTxi} from './txi.js';
import {viewBindings} from './view.js';
import {gameTitle, lastPart} from './words.js';
import {runWriting} from './writing.js';

const game = byId('game', HTMLSelectElement);
game.append(...choicesOf('game').map((name) => new Option(gameTitle(name), name)));

onChange(() => {
  const {listing, opening, checking, describing} = catalogue;
  const roots = state.drop ? listing.roots : state.open;
  const text = `${state.drop ? 'Dropped: ' : ''}${roots.slice(0, 20).join(', ')}`;
  Object.assign(byId('source'), {textContent: text, title: text});
  document.title = roots.length > 0 ? `${lastPart(roots[0]) || roots[0]} · retrotex` : 'retrotex';
  byId('refresh').hidden = roots.length === 0;
  byId('activity').textContent = opening.text || checking.text || describing.text;
  byId('stop').hidden = !opening.text && !checking.text;
  showValue(game, state.game);
});

async function quit() {
  if (!mayDiscardTxi()) return;
  await send('quit', {}, {method: 'POST', body: ''});
  showStopped();
  for (const control of document.querySelectorAll('header :is(button, select)')) control.toggleAttribute('disabled');
}

// The first click of a double click may put another button under the pointer, or the same one to another use.
document.addEventListener('click', (event) => {
  const isRepeatable = event.target instanceof Element && event.target.closest('.repeatable, input, label, summary');
  if (event.detail > 1 && !isRepeatable) event.stopPropagation();
}, {capture: true});

game.onchange = () => update({game: game.value});
byId('home').onclick = () => navigate({screen: 'start'});
byId('open').onclick = chooseInput;
byId('refresh').onclick = async () => (state.drop ? copyDropAgain() : catalogue.refresh());
byId('stop').onclick = byId('stop-opening').onclick = () => catalogue.stop();
byId('help').onclick = showKeys;
byId('quit').onclick = quit;
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  showError(event.reason);
});

bindKeys('Pictures', ['inspector', 'converter'],
  viewBindings(() => (isShown('inspector') ? inspectorStage : converterStage)));
bindKeys('Anywhere', ['start', 'opening', ...workingScreens], [
  {keys: ['O'], help: 'Open', run: chooseInput},
  {keys: ['?'], help: 'These keys', run: showKeys},
]);

update({});
if (session.has_report) runWriting('Converting');
