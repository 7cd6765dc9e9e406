// The form of conversion options, built from the list that the library gives.

import {byId, fill, icon, make, press} from './dom.js';
import {pickPath} from './picker.js';
import {choicesOf, session} from './server.js';
import {capitalised} from './words.js';

/** @type {Record<string, string>} */
const gameTitles = {
  kotor: 'KOTOR', kotor2: 'KOTOR II', nwn: 'NWN', nwnee: 'NWN:EE', voodoo: 'Voodoo', voodoo5: 'Voodoo5',
};

/** @param {string} game */
export const gameTitle = (game) => gameTitles[game] ?? game;

// These come first, and the rest are folded away.
const everyday = ['to', 'format', 'quality', 'mips', 'alpha', 'resize', 'max-size', 'like'];

// The page has other controls for these, or no use for them.
const elsewhere = ['game', 'match', 'force', 'update', 'move-originals', 'all', 'dry-run'];

/** @type {Record<string, string>} Where the option's own name would puzzle. */
const labels = {to: 'Kind', like: 'Like original'};

/** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
const controls = new Map();
const form = byId('options');
let game = '';

/** @param {OptionSpec} spec */
function controlFor({name, value_name, choices}) {
  const id = `option-${name}`;
  if (choices.length > 0) {
    return make('select', {id}, new Option('automatic', ''), ...choices.map((choice) => new Option(choice, choice)));
  }
  if (!value_name) return make('input', {id, type: 'checkbox'});
  return make('input', {id, placeholder: {mips: 'all, none or a count', resize: 'auto or 256x256'}[name] ?? ''});
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function browseButton(control) {
  const browse = async () => {
    control.value = (await pickPath('Choose the originals', 'input', control.value)) ?? control.value;
    form.dispatchEvent(new Event('change'));
  };
  return make('button', {ariaLabel: 'Browse', onclick: browse}, icon('folder'));
}

/** @param {OptionSpec[]} specs */
function rowsFor(specs) {
  return make('div', {className: 'form'}, ...specs.flatMap((spec) => {
    const control = Object.assign(controlFor(spec), {title: spec.help});
    controls.set(spec.name, control);
    const text = labels[spec.name] ?? capitalised(spec.name.replace('-', ' '));
    return [
      make('label', {htmlFor: control.id, title: spec.help}, text),
      spec.value_name === 'PATH' ? make('div', {className: 'joined'}, control, browseButton(control)) : control,
    ];
  }));
}

const presets = choicesOf('game').map((value) => make('button', {id: `preset-${value}`, value}, gameTitle(value)));
for (const preset of presets) {
  preset.onclick = () => {
    setGame(game === preset.value ? '' : preset.value);
    // The game picks these, and an earlier choice would overrule it.
    for (const name of game ? ['to', 'format'] : []) setOption(name, '');
    form.dispatchEvent(new Event('change'));
  };
}

/** @param {string} name Empty for none. */
export function setGame(name) {
  game = name;
  for (const preset of presets) press(preset, preset.value === game);
}

fill(form,
  make('section', {}, make('h2', {}, 'For a game'), make('div', {className: 'presets'}, ...presets)),
  make('section', {}, make('h2', {}, 'Options'),
    rowsFor(everyday.flatMap((name) => session.options.filter((spec) => spec.name === name)))),
  make('details', {}, make('summary', {}, 'More options'),
    rowsFor(session.options.filter(({name}) => ![...everyday, ...elsewhere].includes(name)))));

/**
 * @param {string} name
 * @param {string} value
 */
function setOption(name, value) {
  Object.assign(controls.get(name) ?? {}, {value});
}

// Most people want a picture that they can edit.
setOption('to', 'png');

/** @returns {[string, string][]} The options that are set. A switch has an empty value. */
export function chosenOptions() {
  /** @type {[string, string][]} */
  const options = game ? [['game', game]] : [];
  for (const [name, control] of controls) {
    if (control.type !== 'checkbox' && control.value.trim()) options.push([name, control.value.trim()]);
    if (control.matches(':checked')) options.push([name, '']);
  }
  return options;
}
