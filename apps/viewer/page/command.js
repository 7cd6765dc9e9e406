// Shows the command line that does the same as an action, ready to copy.

import {make, toast} from './dom.js';
import {commandLine} from './quoting.js';
import {session} from './server.js';
import {remember, settings} from './settings.js';

const shownLetters = 4000;

const shell = () => (!session.windows ? 'sh' : settings.shell === 'cmd' ? 'cmd' : 'powershell');

/** @param {string[]} words */
export function commandView(words) {
  const code = make('code');
  const text = () => commandLine(words, shell());
  const show = () => {
    const line = text();
    code.textContent = line.length > shownLetters ? `# A command of ${words.length} words: use Copy` : line;
  };
  const shells = make('select', {ariaLabel: 'Shell'},
    new Option('PowerShell', 'powershell'), new Option('Command Prompt', 'cmd'));
  shells.value = shell();
  shells.onchange = () => {
    remember({shell: shells.value});
    show();
  };
  const copy = async () => {
    await navigator.clipboard.writeText(text());
    toast('Copied the command');
  };
  show();
  return make('div', {className: 'command'},
    code, session.windows && shells, make('button', {className: 'quiet', onclick: copy}, 'Copy'));
}
