// Runs a conversion on the server and follows it. No texel of the result passes through the page.

import {make} from './dom.js';
import {reportView} from './findings.js';
import {withProgress} from './progress.js';
import {get, post} from './server.js';
import {bytesText, counted} from './words.js';

const pollMilliseconds = 100;

/**
 * @param {ExportResult} result
 * @param {string | undefined} output
 */
function summaryText({summary, download}, output) {
  const {converted, copied, up_to_date, passed_over, failed, output_bytes} = summary;
  const outcomes = Object.entries({converted, copied, up_to_date, passed_over, failed}).filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count.toLocaleString('en-GB')} ${outcome.replaceAll('_', ' ')}`);
  const place = download || output;
  const written = converted + copied > 0 && place ? `${bytesText(output_bytes)} in ${place}` : 'Nothing was written.';
  return outcomes.length > 0 ? `${outcomes.join(', ')}. ${written}` : written;
}

/** @param {{listing: number, ids: number[], output?: string}} request Without an output, the result is downloaded. */
export function runExport(request) {
  return withProgress('Converting', async (dialog) => {
    const serial = await post('export', request);
    dialog.allowStop(() => post('cancel', {serial}));
    /** @type {Progress} */
    let state = {done: 0, total: 0};
    while (!state.result) {
      if (state.total > 0) dialog.advance(state.done / state.total, `${state.done} of ${state.total}`);
      await new Promise((resume) => setTimeout(resume, pollMilliseconds));
      state = await get('progress', {serial});
    }

    const {summary, download, records, records_left_out} = state.result;
    if (download) make('a', {href: `api/download?serial=${serial}`, download}).click();
    const title = summary.failed > 0 ? `${counted(summary.failed, 'file')} failed` : 'Done';
    dialog.finish(summary.cancelled ? 'Stopped' : title, summaryText(state.result, request.output),
      records.length > 0 && reportView(records),
      records_left_out > 0 && make('p', {}, `${counted(records_left_out, 'more file')} had findings.`));
  });
}
