// The inspector's editor of TXI text.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {byId, clamp, fill, make, note, showValue, toast} from './dom.js';
import {findingViews} from './findings.js';
import {isShown} from './screens.js';
import {get, post, reasonOf} from './server.js';
import {follow, guardChanges, onChange, redraw, state} from './state.js';
import {lastPart} from './words.js';

const editor = byId('txi-text', HTMLTextAreaElement);
const saveButton = byId('txi-save', HTMLButtonElement);
const saveInPack = byId('txi-save-in-pack', HTMLButtonElement);

/** The text for one texture. Each texture gets a new draft, so nothing that is typed can reach another's TXI. */
class Draft {
  text = '';
  /** @type {TxiSite | undefined} What is on disk, once that is known. */
  site;
  /** Why it could not be read. */
  failure = '';
  /** Whether another program has changed the TXI since the user began to edit it. */
  isOvertaken = false;
  isSaving = false;
  /** @type {() => void} */
  onLoad = () => {};
  loaded = new Promise((resume) => (this.onLoad = () => resume(0)));

  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  get isEdited() {
    return this.text !== (this.site?.text ?? '');
  }

  /** @param {TxiSite} site */
  take(site) {
    if (!this.site) {
      // What was typed before the text came goes after it.
      const needsLineEnd = this.text && site.text && !site.text.endsWith('\n');
      this.text = site.text + (needsLineEnd ? '\n' : '') + this.text;
    } else if (!this.isEdited) {
      this.text = site.text;
    } else if (site.text !== this.site.text) {
      this.isOvertaken = site.text !== this.text;
    }
    this.site = site;
    this.failure = '';
  }

  revert() {
    this.text = this.site?.text ?? '';
    this.isOvertaken = false;
  }
}

let draft = new Draft('');

/** @param {Draft} of */
function addressOf(of) {
  const entry = catalogue.find(of.key);
  return entry && catalogue.address(entry);
}

/** @param {TxiSite | undefined} site */
const canSave = (site) => !site || !site.obstacle || site.override_txi !== '';

function standingNotes() {
  const {site, failure, isOvertaken} = draft;
  return [
    failure && note(failure),
    !canSave(site) && note(site?.obstacle ?? ''),
    ...(site?.hidden ?? []).map((path) => note(`This hides the TXI in ${lastPart(path)}.`)),
    isOvertaken && make('div', {className: 'finding warning'},
      make('p', {}, 'Another program has changed this TXI. Saving replaces its text, which is now:'),
      make('pre', {}, site?.text)),
  ];
}

function showButtons() {
  const {site, isEdited, isSaving} = draft;
  const {archive = '', override_txi = '', is_utf16 = false, obstacle = ''} = site ?? {};
  const inArchive = archive && `Save in ${lastPart(archive)}`;
  byId('txi-editing').hidden = !isEdited && !(is_utf16 && !obstacle);
  byId('txi-revert').hidden = !isEdited;
  saveButton.textContent = override_txi ? 'Save in Override' : is_utf16 ? 'Save as UTF-8' : inArchive || 'Save TXI';
  saveButton.title = `${override_txi || site?.path} (Ctrl+S)`;
  saveButton.disabled = saveInPack.disabled = isSaving || !canSave(site) || !addressOf(draft);
  saveInPack.textContent = `Change the game’s own ${lastPart(archive)}`;
  saveInPack.hidden = !override_txi || obstacle !== '';
}

onChange(() => {
  const key = isShown('inspector') ? state.texture : '';
  if (key !== draft.key) draft = new Draft(key);
  const {site, text, failure} = draft;
  showValue(editor, text);
  editor.rows = clamp(text.split('\n').length + 1, 3, 14);
  editor.readOnly = !canSave(site) || (failure !== '' && !site);
  editor.placeholder =
    !site ? '' : editor.readOnly ? 'None' : 'None yet. Type a line such as:\nenvmaptexture CM_Baremetal';
  const holder = site ? `in ${lastPart(site.archive || site.path)}` : '';
  Object.assign(byId('txi-place'), {textContent: holder, title: site?.path ?? ''});
  fill(byId('txi-standing'), ...standingNotes());
  showButtons();
});

follow(() => addressOf(draft), async (address, isStale) => {
  const loading = draft;
  const site = await get('txi', address).catch(reasonOf);
  if (isStale()) return;
  if (typeof site === 'string') loading.failure = site;
  else loading.take(site);
  loading.onLoad();
  redraw();
});

/** @param {TxiTrial} trial */
const trialViews = ({findings, command, needs_file}) => [
  ...findingViews(findings),
  command && commandView(command),
  needs_file && note('For that command, first save this text as edited.txi.'),
];

follow(() => draft.site && draft.isEdited && addressOf(draft) && {...addressOf(draft), text: draft.text},
  async (edit, isStale) => {
    const views = await post('try-txi', edit).then(trialViews, (error) => [note(reasonOf(error))]);
    if (!isStale()) fill(byId('txi-notes'), ...views);
  },
  () => draft.isEdited || fill(byId('txi-notes')));

/** @param {boolean} inPack Otherwise a game's own pack is left as it is. */
export async function saveTxi(inPack = false) {
  const saving = draft;
  if (saving.isSaving || !(saving.isEdited || saving.site?.is_utf16)) return;
  saving.isSaving = true;
  redraw();
  try {
    await saving.loaded;
    const {site, text} = saving;
    if (!site) throw new Error(saving.failure);
    await catalogue.whenSettled(() => {
      if (!addressOf(saving)) throw new Error('this texture is no longer there');
      return post('save-txi', {...addressOf(saving), base: site.text, text, in_override: !inPack});
    });
    Object.assign(saving, {site: {...site, text, is_utf16: false}, isOvertaken: false});
    toast(`Saved the TXI in ${(!inPack && site.override_txi) || site.archive || site.path}`);
  } finally {
    saving.isSaving = false;
    catalogue.refresh();
  }
}

/** Asks before an edit is lost. */
export function mayDiscardTxi() {
  if (draft.isEdited && !draft.isSaving && !confirm('Discard your changes to the TXI?')) return false;
  if (!draft.isSaving) draft.revert();
  return true;
}

guardChanges((next) => {
  const place = (/** @type {typeof state} */ {open, drop, screen, texture}) =>
    JSON.stringify([open, drop, screen, texture]);
  return place(next) === place(state) || mayDiscardTxi();
});

editor.oninput = () => {
  draft.text = editor.value;
  redraw();
};
// The notes and buttons take their room from the panel that holds the editor.
new ResizeObserver(() => document.activeElement === editor && editor.scrollIntoView({block: 'nearest'}))
  .observe(byId('txi-editing'));
byId('txi-revert').onclick = () => {
  draft.revert();
  redraw();
};
saveButton.onclick = () => saveTxi();
saveInPack.onclick = () => saveTxi(true);
addEventListener('beforeunload', (event) => {
  if (draft.isEdited) event.preventDefault();
});
