// Making and finding elements. Strings only ever become text nodes, so no name can turn into markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{[Name in keyof HTMLElementTagNameMap[Tag] & string]?: HTMLElementTagNameMap[Tag][Name]}} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/**
 * @overload
 * @param {string} id
 * @returns {HTMLElement}
 */
/**
 * @template {HTMLElement} Type
 * @overload
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
/** @param {string} id */
export function byId(id, type = HTMLElement) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
  const namespace = 'http://www.w3.org/2000/svg';
  const use = document.createElementNS(namespace, 'use');
  use.setAttribute('href', `#i-${name}`);
  return fill(document.createElementNS(namespace, 'svg'), use);
}

/**
 * @param {Element} button
 * @param {boolean} pressed
 */
export function press(button, pressed) {
  button.setAttribute('aria-pressed', String(pressed));
}

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {string} label
 * @param {{value: Value, text: string, title?: string}[]} choices
 * @param {(value: Value) => void} choose
 */
export function segments(label, choices, choose) {
  const buttons = choices.map(({value, text, title = ''}) =>
    make('button', {className: 'quiet', title, onclick: () => choose(value)}, text));
  return {
    element: make('div', {className: 'segments', role: 'group', ariaLabel: label}, ...buttons),
    /** @param {Value} value */
    show: (value) => buttons.forEach((button, index) => press(button, choices[index].value === value)),
  };
}

/**
 * Leaves the caret alone where the text is already there.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string} value
 */
export function showValue(control, value) {
  if (control.value !== value) control.value = value;
}

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const section = (title, ...content) => make('section', {}, make('h2', {}, title), ...content);

/** @param {string} text */
export const note = (text) => make('p', {className: 'small'}, text);

/**
 * A list that shows its first rows, and more at each click on its last line.
 * @template Item
 * @param {Item[]} items
 * @param {number} count How many to show at first.
 * @param {(item: Item) => Node} rowOf
 * @returns {Node[]}
 */
export function firstRows(items, count, rowOf) {
  const rows = items.slice(0, count).map(rowOf);
  const rest = items.slice(count);
  const more = make('button', {className: 'quiet more'}, `${rest.length.toLocaleString('en-GB')} more…`);
  more.onclick = () => more.replaceWith(...firstRows(rest, 1000, rowOf));
  return rest.length > 0 ? [...rows, more] : rows;
}

/** @param {([Child, Child] | false | undefined)[]} rows */
export function fields(rows) {
  const cells = rows.flatMap((row) => (row ? [make('dt', {}, row[0]), make('dd', {}, row[1])] : []));
  return make('dl', {className: 'fields'}, ...cells);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

let toastTimer = 0;

/**
 * @param {string} text
 * @param {string} severity
 */
export function toast(text, severity = '') {
  const element = Object.assign(byId('toast'), {textContent: text, className: severity, hidden: false});
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), severity ? 8000 : 2500);
}
