// Follows the job that writes files, and reports on it. No texel of its results passes through the page.

import {catalogue} from './catalogue.js';
import {firstRows, make} from './dom.js';
import {causeViews, saveListButton} from './findings.js';
import {withProgress} from './progress.js';
import {post, resultOf} from './server.js';
import {settings} from './settings.js';
import {putBack} from './tasks.js';
import {bytesText, counted} from './words.js';

/** @typedef {import('./progress.js').Progress} Progress */

/** @type {Record<string, string>} In the order of the report. */
const outcomeWords = {
  'converted': 'converted',
  'copied': 'copied',
  'saved': 'saved',
  'fixed': 'fixed',
  'up-to-date': 'up to date',
  'kept': 'kept as they were',
  'edited': 'kept because they were edited since',
  'pruned': 'removed',
  'left-out': 'left out',
  'passed-over': 'passed over',
  'failed': 'failed',
};

/** @param {Outcome} outcome */
function summaryText({counts, output, output_bytes, download, backup}) {
  const parts = Object.entries(outcomeWords).filter(([name]) => counts[name])
    .map(([name, words]) => (counts[name] === 1
      ? `1 ${words.replace('they were', 'it was')}` : `${counts[name].toLocaleString('en-GB')} ${words}`));
  const place = download?.name ?? output;
  const written = output_bytes && place ? `${bytesText(output_bytes)} in ${place}` : 'Nothing was written.';
  return (parts.length > 0 ? `${parts.join(', ')}. ` : '') + (backup ? `The originals are in ${backup}` : written);
}

/** @param {Outcome} outcome */
const watchingText = (outcome) => 'Each picture is converted when you save it. ' +
  (outcome.latest ? `The latest was ${outcome.latest}. ` : '') + summaryText(outcome);

/** @param {string[]} paths */
const leftOutView = (paths) => paths.length > 0 && make('details', {className: 'finding cause warning'},
  make('summary', {}, make('b', {}, counted(paths.length, 'file')),
    make('span', {}, 'Files that lie in the destination are left out. To convert them too, save somewhere else.')),
  make('ul', {}, ...firstRows(paths, 20, (path) => make('li', {}, path))));

/**
 * @param {Progress} dialog
 * @param {string} title
 * @param {Outcome} outcome
 */
function showOutcome(dialog, title, outcome) {
  const path = outcome.backup ?? outcome.output;
  const exported = settings.exports.find(({pictures}) => pictures === outcome.output);
  const goOn = () => {
    dialog.close();
    if (exported) putBack(exported);
  };
  dialog.show(title, [...causeViews(outcome), leftOutView(outcome.left_out ?? [])], [
    saveListButton(outcome.records),
    path && make('button', {onclick: () => post('show-folder', {}, {path})}, 'Show the folder'),
    exported && make('button', {id: 'put-back', onclick: goOn}, 'Put edited pictures back…'),
  ]);
}

/** @param {Progress} dialog */
async function followToEnd(dialog) {
  let shownResults = -1;
  dialog.allowStop(() => post('stop'));
  /** @type {Outcome} */
  const outcome = await resultOf({}, ({title, done, total, result, results}) => {
    if (results !== shownResults && result) showOutcome(dialog, `${title}…`, result);
    else if (results !== shownResults) dialog.show(`${title}…`);
    shownResults = results;
    if (result && done === total) dialog.advance(1, watchingText(result));
    else if (total > 0) dialog.advance(done / total, `${done} of ${total}`);
  }).finally(() => catalogue.refresh());

  const {counts, cancelled, download} = outcome;
  if (download) make('a', {href: `api/download?serial=${download.serial}`, download: download.name}).click();
  const verdict = counts.failed ? `${counted(counts.failed, 'file')} failed` : 'Done';
  showOutcome(dialog, cancelled ? 'Stopped' : verdict, outcome);
  dialog.finish(summaryText(outcome));
}

/**
 * @param {string} title
 * @param {() => Promise<unknown>} [start] Absent where the job was started before the page was loaded.
 */
export async function runWriting(title, start) {
  let hasStarted = false;
  await withProgress(title, async (dialog) => {
    if (start) await catalogue.whenSettled(start);
    hasStarted = true;
    await followToEnd(dialog);
  });
  if (hasStarted) await post('close-report');
}
