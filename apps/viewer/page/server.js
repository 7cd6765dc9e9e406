// Requests to retrotex. The page's own address holds the token, so every relative address does too.

import {toast} from './dom.js';
import {messageOf} from './words.js';

/** @typedef {Record<string, string | number>} Query */

const gone = 410;

/** A request named a listing that the server has forgotten, because files have changed since. */
export class Outdated extends Error {}

/** Sends `outdated`, with the serial of such a listing. */
export const listings = new EventTarget();

/**
 * Throws the server's own words if it refuses.
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} request
 * @param {unknown} listing The serial that the request names, if any.
 */
export async function send(route, query = {}, request = {}, listing = query.listing) {
  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`api/${route}?${parameters}`, request).catch(() => {
    throw new Error('retrotex is not answering; start it again');
  });
  if (response.ok) return response;
  const reason = await response.text();
  if (response.status !== gone || !listing) throw new Error(reason);
  listings.dispatchEvent(new CustomEvent('outdated', {detail: listing}));
  throw new Outdated(reason);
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
 * @param {Record<string, unknown>} body
 * @param {Query} query
 */
export async function post(route, body = {}, query = {}) {
  return (await send(route, query, {method: 'POST', body: JSON.stringify(body)}, body.listing)).json();
}

/**
 * Follows a job to its end, and gives its result.
 * @param {Query} job Empty for the one that writes.
 * @param {(state: JobState) => void} onProgress
 * @param {AbortSignal} [signal] Stops the job, and gives up waiting for it.
 */
export async function resultOf(job, onProgress, signal) {
  const stop = () => navigator.sendBeacon(`api/stop?serial=${job.serial}`, '');
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  for (;;) {
    /** @type {JobState} */
    const state = await get('job', job);
    signal?.throwIfAborted();
    if (state.error) throw new Error(state.error);
    if (state.finished) return state.result;
    onProgress(state);
  }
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

/** @param {unknown} error An outdated request needs no word, since it is made again for the new listing. */
export function showError(error) {
  if (!(error instanceof Outdated)) toast(messageOf(error), 'error');
}

/** @param {unknown} error For showing in place of the reply. An outdated request is passed on to showError(). */
export function reasonOf(error) {
  if (error instanceof Outdated) throw error;
  return messageOf(error);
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
    while (wanted) {
      wanted = false;
      await work(() => wanted).catch((error) => wanted || showError(error));
    }
    running = false;
  };
}

/** @type {Session} */
export const session = await get('session');

/** @param {string} name */
export function choicesOf(name) {
  return session.options.find((option) => option.name === name)?.choices ?? [];
}
