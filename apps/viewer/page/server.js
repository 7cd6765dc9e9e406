// Requests to retrotex. The page's own address holds the token, so every relative address does too.

/** @typedef {Record<string, string | number>} Query */

/**
 * Throws the server's own words if it refuses.
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} request
 */
export async function send(route, query = {}, request = {}) {
  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`api/${route}?${parameters}`, request).catch(() => {
    throw new Error('retrotex is not answering; start it again');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} route
 * @param {Query} query
 */
export async function get(route, query = {}) {
  return (await send(route, query)).json();
}

/**
 * @param {string} route
 * @param {object} body
 */
export async function post(route, body = {}) {
  return (await send(route, {}, {method: 'POST', body: JSON.stringify(body)})).json();
}

/**
 * Pictures come as raw RGBA, each after its width and height. With a width of 0, a message of that height follows.
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<(ImageData | string)[]>}
 */
export async function getPictures(route, query) {
  const buffer = await (await send(route, query)).arrayBuffer();
  const words = new DataView(buffer);
  const pictures = [];
  for (let offset = 0; offset < buffer.byteLength; ) {
    const width = words.getUint32(offset, true);
    const height = words.getUint32(offset + 4, true);
    const bytes = new Uint8ClampedArray(buffer, offset + 8, width ? width * height * 4 : height);
    pictures.push(width ? new ImageData(bytes, width, height) : new TextDecoder().decode(bytes));
    offset += 8 + bytes.length;
  }
  return pictures;
}

/**
 * Runs one call at a time, and one more if any were asked for meanwhile. The work is told whether that has happened,
 * so that it can drop a stale answer.
 * @param {(isStale: () => boolean) => Promise<void>} work
 */
export function latestOnly(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work(() => wanted);
      }
    } finally {
      running = false;
    }
  };
}

/** @type {Session} */
export const session = await get('session');

/** @param {string} name */
export function choicesOf(name) {
  return session.options.find((option) => option.name === name)?.choices ?? [];
}
