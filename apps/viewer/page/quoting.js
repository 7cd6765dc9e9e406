// A command line as text that a shell reads back as the same arguments, whatever they hold.

/** @typedef {'sh' | 'powershell' | 'cmd'} Shell */

/** @param {string} word */
function forPosix(word) {
  if (/^[\w./:+-][\w./:+=,-]*$/.test(word)) return word;
  // A pasted control character would act on the terminal before the shell saw the quotes.
  const octal = (/** @type {string} */ control) => `'$'\\${control.charCodeAt(0).toString(8).padStart(3, '0')}''`;
  return `'${word.replaceAll("'", "'\\''").replace(/[\0-\x1f\x7f]/g, octal)}'`;
}

// Windows forbids control characters in names, but a TXI value can hold a tab.
/** @type {(word: string) => string} */
const withoutControls = (word) => word.replace(/[\0-\x1f\x7f]/g, ' ');

/** @param {string} word */
function forPowerShell(word) {
  if (/^(--[a-z-]+|-o|[A-Za-z_][\w./:\\-]*)$/.test(word)) return word;
  return `'${withoutControls(word).replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}

/** @param {string} word */
function forCommandPrompt(word) {
  if (/^[\w./:\\-]+$/.test(word)) return word;
  // Quotes do not stop % from expanding, so it is escaped outside them.
  const quoted = (/** @type {string} */ part) => `"${part.replace(/(\\*)("|$)/g, '$1$1$2$2')}"`;
  return withoutControls(word).split(/(%)/).map((part, index) => (index % 2 ? `^${part}` : part && quoted(part)))
    .join('') || '""';
}

/**
 * @param {string[]} words
 * @param {Shell} shell
 */
export function commandLine(words, shell) {
  return words.map({sh: forPosix, powershell: forPowerShell, cmd: forCommandPrompt}[shell]).join(' ');
}
