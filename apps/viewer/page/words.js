// Numbers and shapes as text for people.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} bytes */
export function bytesText(bytes) {
  if (bytes < 1024) return counted(bytes, 'byte');
  const power = Math.min(3, Math.floor(Math.log2(bytes) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${'KMG'[power - 1]}iB`;
}

/** @param {{width: number, height: number}} size */
export function sizeText({width, height}) {
  return `${width}×${height}`;
}

/** @param {Shape} shape */
export function shapeText(shape) {
  return [shape.kind, shape.format, sizeText(shape), counted(shape.levels, 'level')].join(' · ');
}

/** @param {string} path */
export function lastPart(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** @param {string} path */
export const stemOf = (path) => lastPart(path).replace(/(?<=.)\.\w+$/, '');

/** Puts "wall2" before "wall10", in any letter case. */
export const naturalOrder = new Intl.Collator('en', {numeric: true}).compare;

/** @type {Record<string, string>} */
const gameTitles = {
  kotor: 'KOTOR', kotor2: 'KOTOR II', nwn: 'NWN', nwnee: 'NWN:EE', voodoo: 'Voodoo', voodoo5: 'Voodoo5',
};

/** @param {string} game */
export const gameTitle = (game) => gameTitles[game] ?? game;

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
