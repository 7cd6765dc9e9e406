// The command line's options, as the page names them.

import {session} from './server.js';
import {capitalised, gameTitle} from './words.js';

/** @type {Record<string, string>} Where the option's own name would puzzle. */
const labels = {
  'to': 'Kind',
  'like': 'Originals',
  'prefer': 'On a clash, keep',
  'move-originals': 'Move originals to',
  'against': 'Also look in',
  'dds-rows': 'DDS first row',
  'exclude': 'Leave out',
};

/** @param {string} name */
export const optionLabel = (name) => labels[name] ?? capitalised(name.replaceAll('-', ' '));

/** @type {Record<string, string>} What the page has in place of an option or a command. */
const standIns = {
  '--force': '“Replace it”',
  '--update': '“Replace it if out of date”',
  '--match': 'a selection',
  '--fix': 'Fix',
  '`retrotex txi --set`': 'the TXI editor',
  '`retrotex convert`': 'Convert',
  '`retrotex info`': 'the inspector',
};

/** @param {string} text Advice that was written for the command line. */
export function inPageWords(text) {
  return text.replace(/`retrotex [^`]*`|(?<![^\s(])`?--([a-z-]+)( [\w.]+)?`?/g, (whole, name = '', next = '') => {
    const spec = session.options.find((option) => option.name === name);
    const standIn = standIns[name ? `--${name}` : whole];
    if (standIn || !spec) return standIn ? standIn + next : whole;
    const value = next.trim();
    if (value === spec.value_name) return `“${optionLabel(name)}”`;
    const isValue = spec.value_name && (spec.choices.includes(value) || /^(all|none|auto|\d+)$/.test(value));
    if (name === 'game') return isValue ? `${gameTitle(value)} as the game` : `a game chosen${next}`;
    return isValue ? `“${optionLabel(name)}: ${value}”` : `“${optionLabel(name)}”${next}`;
  }).replaceAll('`', '');
}
