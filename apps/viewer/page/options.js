// The options that the state holds, and rows of controls for them, built from the list that the library gives.

import {make, showValue} from './dom.js';
import {optionLabel} from './option_words.js';
import {PathField} from './path_field.js';
import {session} from './server.js';
import {state, update} from './state.js';

/** @type {Record<string, string>} */
const placeholders = {mips: 'all, none or a count', resize: 'auto or 256x256', 'max-size': 'such as 1024'};

/** @returns {[string, string][]} A switch has an empty value. */
const pairs = () => state.option.map((option) => [option.split('=')[0], option.replace(/^[^=]*=?/, '')]);

/** @param {string} name */
export const optionValue = (name) => pairs().find((pair) => pair[0] === name)?.[1];

/** @param {Record<string, string | undefined>} values An option without a value is taken away. */
export function setOptions(values) {
  const merged = Object.entries({...Object.fromEntries(pairs()), ...values});
  update({option: merged.filter(([, value]) => value !== undefined).map((pair) => pair.join('='))});
}

/** For the server. A field that holds only blanks counts as empty. */
export const chosenOptions = () =>
  pairs().filter(([, value]) => !value || value.trim()).map(([name, value]) => [name, value.trim()]);

/**
 * @param {OptionSpec} spec
 * @returns {{element: HTMLElement, show: (value: string | undefined) => void}}
 */
function controlFor({name, value_name, choices}) {
  const id = `option-${name}`;
  const set = (/** @type {string} */ value) => setOptions({[name]: value || undefined});
  if (['PATH', 'DIR', 'FILE'].includes(value_name)) {
    const field = new PathField(id, optionLabel(name), value_name === 'DIR' ? 'folder' : 'input', set);
    return {element: field.element, show: (value = '') => field.show(value)};
  }
  if (!value_name) {
    const box = make('input', {id, type: 'checkbox'});
    box.onchange = () => setOptions({[name]: box.checked ? '' : undefined});
    return {element: box, show: (value) => (box.checked = value !== undefined)};
  }
  const control = choices.length > 0 && !value_name.includes('=')
    ? make('select', {id}, new Option('automatic', ''), ...choices.map((choice) => new Option(choice, choice)))
    : make('input', {id, placeholder: placeholders[name] ?? value_name.toLowerCase(), autocomplete: 'off'});
  control.oninput = control.onchange = () => set(control.value);
  return {element: control, show: (value = '') => showValue(control, value)};
}

const rows = new Map(session.options.map((spec) => {
  const control = controlFor(spec);
  const label = make('label', {htmlFor: `option-${spec.name}`, title: spec.help}, optionLabel(spec.name));
  control.element.title = spec.help;
  return [spec.name, {label, control}];
}));

/** @param {string[]} names There is one row for each option, so it leaves the place where it was. */
export const optionRows = (names) =>
  names.flatMap((name) => rows.get(name) ?? []).flatMap(({label, control}) => [label, control.element]);

export function showOptions() {
  for (const [name, {control}] of rows) control.show(optionValue(name));
}
