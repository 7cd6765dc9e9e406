// Light or dark: as the system says, until the user chooses. Sends `themechange` to the window.

import {byId} from './dom.js';
import {remember, settings} from './settings.js';

const system = matchMedia('(prefers-color-scheme: dark)');
const {classList} = document.documentElement;

function apply() {
  const chosen = settings.theme;
  classList.toggle('dark', chosen ? chosen === 'dark' : system.matches);
  dispatchEvent(new Event('themechange'));
}

byId('theme').onclick = () => {
  remember({theme: classList.contains('dark') ? 'light' : 'dark'});
  apply();
};
system.onchange = apply;
apply();
