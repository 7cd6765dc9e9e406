// Where outputs go, and what happens to files that are there. The converter and the portrait maker share this part.

import {byId, fill, showValue} from './dom.js';
import {optionValue, setOptions} from './options.js';
import {PathField} from './path_field.js';
import {isShown} from './screens.js';
import {onChange, state, update} from './state.js';

const panel = byId('destination');
const overwrite = byId('overwrite', HTMLSelectElement);
const output = new PathField('output', 'Save in', 'folder', (text) => update({output: text}));
fill(byId('output-field'), output.element);

export const overwriteOption = () => ['force', 'update'].find((name) => optionValue(name) !== undefined) ?? '';

overwrite.onchange = () =>
  setOptions({force: undefined, update: undefined, ...(overwrite.value && {[overwrite.value]: ''})});

onChange(() => {
  const screen = ['converter', 'portrait'].find(isShown);
  if (!screen) return;
  const home = byId(`${screen}-destination`);
  if (panel.parentElement !== home) home.prepend(panel);
  output.show(state.output);
  showValue(overwrite, overwriteOption());
});

/** Asks for one if there is none yet. */
export async function hasDestination() {
  if (!state.output.trim()) await output.browse();
  return state.output.trim() !== '';
}
