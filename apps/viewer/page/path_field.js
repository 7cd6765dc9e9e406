// A field for a path, with a button that browses for it and the full path that the text stands for.

import {icon, make, showValue} from './dom.js';
import {pickPath} from './picker.js';
import {get, latestOnly} from './server.js';
import {messageOf} from './words.js';

export class PathField {
  #input;
  #full = make('p', {className: 'small full-path'});
  #purpose;
  #title;
  #onInput;
  #explained = '';

  /**
   * @param {string} id
   * @param {string} title
   * @param {'input' | 'folder'} purpose
   * @param {(text: string) => void} onInput
   */
  constructor(id, title, purpose, onInput) {
    this.#purpose = purpose;
    this.#title = title;
    this.#onInput = onInput;
    this.#input = make('input', {id, autocomplete: 'off', spellcheck: false});
    this.#input.oninput = () => onInput(this.#input.value);
    const button = make('button', {ariaLabel: 'Browse', title: 'Browse', onclick: () => this.browse()}, icon('folder'));
    this.element = make('div', {className: 'path-field'},
      make('div', {className: 'joined'}, this.#input, button), this.#full);
  }

  /** @param {string} text */
  show(text) {
    showValue(this.#input, text);
    if (text === this.#explained) return;
    this.#explained = text;
    this.#explain();
  }

  async browse() {
    const path = await pickPath(this.#title, this.#purpose, this.#input.value);
    if (path) this.#onInput(path);
  }

  #explain = latestOnly(async (isStale) => {
    const describe = (/** @type {Path} */ {path, exists}) =>
      (exists ? path : `${path} (${this.#purpose === 'input' ? 'not found' : 'new'})`);
    const text = this.#explained.trim() && (await get('path', {text: this.#explained}).then(describe, messageOf));
    if (!isStale()) this.#full.textContent = text;
  });
}
