// The health page: what a check finds in all that is open, where the memory goes, and Fix.

import {catalogue} from './catalogue.js';
import {commandView} from './command.js';
import {byId, fill, firstRows, make, note, showValue} from './dom.js';
import {causeViews, saveListButton} from './findings.js';
import {bindKeys} from './keys.js';
import {PathField} from './path_field.js';
import {isShown} from './screens.js';
import {choicesOf, post} from './server.js';
import {follow, navigate, onChange, remembered, state, update} from './state.js';
import {bytesText, counted, gameTitle, lastPart} from './words.js';
import {runWriting} from './writing.js';

/** @typedef {import('./catalogue.js').Entry} Entry */

const firstTextures = 8;
const prefer = byId('fix-prefer', HTMLSelectElement);
const backup = new PathField('fix-backup', 'Keep the originals in', 'folder', (text) => update({backup: text || ' '}));
prefer.append(...choicesOf('prefer').map((choice) => new Option(choice, choice)));
fill(byId('fix-backup-field'), backup.element);

/** @type {(text: string, changes: Partial<typeof state>) => HTMLElement} */
const link = (text, changes) => make('button', {className: 'link', onclick: () => navigate(changes)}, text);

/** @type {(text: string, filter: string[]) => HTMLElement} */
const galleryLink = (text, filter) =>
  link(text, {screen: 'gallery', search: '', sort: 'Most memory', filter, texture: ''});

/** @type {(text: string, texture: string) => HTMLElement} */
const textureLink = (text, texture) => link(text, {screen: 'inspector', texture});

/** @param {Entry[]} entries */
const memoryOf = (entries) => entries.reduce((sum, {summary}) => sum + (summary?.shape?.memory_bytes ?? 0), 0);

/** @type {(name: Node, entries: Entry[], wholeBytes: number) => HTMLElement} */
const memoryRow = (name, entries, wholeBytes) => make('div', {className: 'memory-row'},
  name, make('progress', {value: memoryOf(entries) / Math.max(1, wholeBytes)}),
  make('span', {}, bytesText(memoryOf(entries))));

/** @param {Entry[]} entries The largest first. */
const textureRows = (entries) => firstRows(entries, firstTextures, (entry) =>
  memoryRow(textureLink(entry.name, entry.key), [entry], memoryOf(entries.slice(0, 1))));

/** @param {Entry[]} entries */
function unusedView(entries) {
  if (!entries.some(({purpose}) => purpose?.users)) {
    return [note('No model, material or table here names any of these textures, so their use cannot be told.')];
  }
  const unused = entries.filter(({purpose}) => purpose?.users === 0);
  if (unused.length === 0) return [note('Every texture is named by something here.')];
  return [
    make('p', {}, galleryLink(`${counted(unused.length, 'texture')}, ${bytesText(memoryOf(unused))}`, ['use:unused'])),
    note('Nothing that is open names these. A script, or the game’s own models and tables, may still use them.'),
    ...textureRows(unused),
  ];
}

const showMemory = remembered(() => [catalogue.describing.text && 'waiting', catalogue.entries], () => {
  const entries = catalogue.describing.text ? [] : catalogue.entries.filter(({summary}) => summary?.shape);
  entries.sort((a, b) => memoryOf([b]) - memoryOf([a]));
  const roles = [...new Set(entries.flatMap(({purpose}) => purpose?.role ?? []))]
    .map((role) => ({role, having: entries.filter(({purpose}) => purpose?.role === role)}))
    .sort((a, b) => memoryOf(b.having) - memoryOf(a.having));
  fill(byId('memory-by-role'), ...roles.map(({role, having}) => {
    const name = galleryLink(`${role} (${having.length.toLocaleString('en-GB')})`, [`role:${role}`]);
    return memoryRow(name, having, memoryOf(entries));
  }));
  fill(byId('largest'), ...textureRows(entries));
  fill(byId('unused'), ...(entries.length > 0 ? unusedView(entries) : []));
});

/** @param {Health} health */
function totalsView({counts, memory_bytes, records}) {
  const findings = records.flatMap((record) => record.findings);
  /** @type {(className: string, name: string, value: string) => HTMLElement} */
  const total = (className, name, value) => make('div', {className}, make('dt', {}, name), make('dd', {}, value));
  return [
    total('', 'Checked', counted(counts.textures ?? 0, 'texture')),
    total('', 'Texture memory', bytesText(memory_bytes)),
    ...['error', 'warning', 'note'].map((severity) => {
      const count = findings.filter((finding) => finding.severity === severity).length;
      return total(count > 0 ? severity : '', 'Found', counted(count, severity));
    }),
  ];
}

const showFindings = remembered(() => [catalogue.health], () => {
  const {health} = catalogue;
  const changes = health?.changes ?? [];
  fill(byId('health-totals'), ...(health ? totalsView(health) : []));
  fill(byId('causes'), ...(health ? causeViews(health, ({path, key}) => (key ? textureLink(key, key) : path)) : []),
    health?.records.length === 0 && make('p', {}, 'Nothing is wrong with these files.'));
  fill(byId('check-command'), health && commandView(health.command), health && saveListButton(health.records));
  fill(byId('fix-changes'), ...firstRows(changes, firstTextures, ([path, change]) =>
    make('li', {title: path}, make('b', {}, lastPart(path)), `: ${change}`)));
});

/** Beside what is open, so that no game loads the originals. */
const backupText = () => (state.backup || `${catalogue.listing.places[0] ?? ''}-backup`).trimStart();
const fixRequest = () => ({listing: catalogue.listing.serial, prefer: state.prefer, backup: backupText()});
const fixableCount = () =>
  catalogue.health?.records.flatMap(({findings}) => findings).filter(({fixable}) => fixable).length ?? 0;

function fixText() {
  if (!catalogue.health) return '';
  if (state.drop) return 'Dropped files are only copies. Use Open to fix the real ones.';
  if (fixableCount() === 0) return 'There is nothing here that Fix can mend.';
  return 'Fix mends only what loses no texel and no setting. Each file is first copied to the backup folder.';
}

onChange(() => {
  if (!isShown('health')) return;
  const {health, checking, opening} = catalogue;
  const isBusy = Boolean(checking.text || opening.text);
  showFindings();
  showMemory();
  showValue(prefer, state.prefer);
  backup.show(state.drop ? '' : backupText());
  byId('health').classList.toggle('waiting', isBusy);
  byId('health-rules').textContent = state.game
    ? `By the rules of ${gameTitle(state.game)}` : 'Choose a game at the top to check its rules too';
  byId('not-checked').hidden = isBusy || health !== undefined;
  byId('fix-text').textContent = fixText();
  const fix = byId('fix', HTMLButtonElement);
  fix.textContent = fixableCount() > 0 ? `Fix ${counted(fixableCount(), 'finding')}` : 'Fix';
  fix.disabled = isBusy || fixableCount() === 0 || state.drop !== 0 || !backupText();
});

follow(() => isShown('health') && fixableCount() > 0 && !state.drop && fixRequest(), async (wanted, isStale) => {
  const command = await post('fix-command', wanted).catch(() => undefined);
  if (!isStale()) fill(byId('fix-command'), command && commandView(command));
}, () => fill(byId('fix-command')));

const leave = () => navigate({screen: 'gallery'});

prefer.onchange = () => update({prefer: prefer.value});
byId('health-back').onclick = leave;
byId('check-again').onclick = () => update({checked: true});
byId('fix').onclick = () => runWriting('Fixing', () => post('fix', fixRequest()));

bindKeys('Health', ['health'], [{keys: ['Escape'], help: 'Back', run: leave, whileTyping: true}]);
