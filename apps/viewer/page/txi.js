// The inspector's editor of TXI text.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {byId, clamp, fill, make, toast} from './dom.js';
import {findingViews} from './findings.js';
import {latestOnly, post} from './server.js';
import {lastPart, messageOf} from './words.js';

const editor = byId('txi-text', HTMLTextAreaElement);
const notes = byId('txi-notes');

/** @type {{entry: import('./catalogue.js').Entry, saved: string, hidden: string[]} | undefined} */
let open;

const isEdited = () => open !== undefined && editor.value !== open.saved;

/** @param {string} text */
const note = (text) => make('p', {className: 'small'}, text);

/**
 * @param {boolean} save Otherwise the text is only checked.
 * @returns {Promise<TxiReply>}
 */
function send(save) {
  return post('txi', {...(open && catalogue.address(open.entry)), base: open?.saved, text: editor.value, save});
}

const showNotes = latestOnly(async (isStale) => {
  if (!isEdited()) {
    fill(notes, ...(open?.hidden ?? []).map((path) => note(`This hides the TXI in ${lastPart(path)}.`)));
    return;
  }
  const content = await send(false).then(({findings, command, needs_file}) => [
    ...findingViews(findings),
    commandView(command),
    needs_file && note('For that command, first save this text as edited.txi.'),
    catalogue.listing.dropped && note('Saving changes only the dropped copy. Convert it to keep the result.'),
  ], (error) => [note(messageOf(error))]);
  if (!isStale()) fill(notes, ...content);
});

function update() {
  editor.rows = clamp(editor.value.split('\n').length + 1, 3, 14);
  byId('txi-actions').hidden = !isEdited();
  showNotes();
}

function revert() {
  editor.value = open?.saved ?? '';
  update();
}

/**
 * @param {import('./catalogue.js').Entry} entry
 * @param {Details['txi']} txi
 */
export function showTxi(entry, txi) {
  const keepsEdit = isEdited() && open?.entry === entry && open.saved === txi?.text;
  open = txi && {entry, saved: txi.text, hidden: txi.hidden};
  byId('txi').hidden = !txi;
  Object.assign(byId('txi-place'), {textContent: txi && `in ${lastPart(txi.path)}`, title: txi?.path});
  if (!keepsEdit) revert();
}

export async function saveTxi() {
  if (!open || !isEdited()) return;
  const [edit, text] = [open, editor.value];
  await send(true);
  edit.saved = text;
  await catalogue.refresh([edit.entry]);
  toast('Saved the TXI');
}

/** Asks before an edit is lost. */
export function mayLeaveTxi() {
  if (isEdited() && !confirm('Discard your changes to the TXI?')) return false;
  revert();
  return true;
}

editor.oninput = update;
byId('txi-revert').onclick = revert;
byId('txi-save').onclick = saveTxi;
addEventListener('beforeunload', (event) => {
  if (isEdited()) event.preventDefault();
});
