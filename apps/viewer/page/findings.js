// Findings, shown alike everywhere.

import {firstRows, make} from './dom.js';
import {inPageWords} from './option_words.js';
import {capitalised, counted} from './words.js';

/** @typedef {{finding: Finding, files: {record: PathFindings, finding: Finding}[]}} Cause */

/** @type {Severity[]} */
const worstFirst = ['error', 'warning', 'note'];
const firstFiles = 20;

/** @type {Record<string, string>} */
const pageMeanings = {'note output-exists': 'A file of this name was already there, and was kept.'};

/** @param {Finding[]} findings */
export function worstSeverity(findings) {
  return worstFirst.find((severity) => findings.some((finding) => finding.severity === severity));
}

/** @param {Finding} finding */
const remedyView = ({remedy}) => remedy && make('p', {className: 'muted'}, capitalised(inPageWords(remedy)));

/** @param {Finding[]} findings */
export function findingViews(findings) {
  const ordered = worstFirst.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
  return ordered.map((finding) => make('div', {className: `finding ${finding.severity}`},
    make('code', {}, `${finding.severity} · ${finding.code}`),
    make('p', {}, finding.code === 'options' ? inPageWords(finding.message) : finding.message),
    remedyView(finding)));
}

/** @param {PathFindings[]} records The worst cause comes first, and then the commonest. */
function causesIn(records) {
  /** @type {Map<string, Cause>} */
  const causes = new Map();
  for (const record of records) {
    for (const finding of record.findings) {
      const name = `${finding.severity} ${finding.code}`;
      const cause = causes.get(name) ?? {finding, files: []};
      causes.set(name, cause);
      cause.files.push({record, finding});
    }
  }
  const rank = (/** @type {Cause} */ cause) => worstFirst.indexOf(cause.finding.severity);
  return [...causes.values()].sort((a, b) => rank(a) - rank(b) || b.files.length - a.files.length);
}

/**
 * @param {Findings} report
 * @param {(record: PathFindings) => Node | string} nameOf
 */
export function causeViews({records, meanings}, nameOf = ({path}) => path) {
  return causesIn(records).map(({finding, files}, index) => {
    const fixable = files.filter((file) => file.finding.fixable).length;
    const hasOneRemedy = files.every((file) => file.finding.remedy === finding.remedy);
    const summary = make('summary', {},
      make('b', {}, counted(new Set(files.map(({record}) => record)).size, 'file')),
      make('span', {}, pageMeanings[`${finding.severity} ${finding.code}`] ?? inPageWords(meanings[finding.code])),
      fixable > 0 && make('em', {}, fixable < files.length ? `${fixable} fixable` : 'fixable'),
      make('code', {}, `${finding.severity} · ${finding.code}`));
    const rows = firstRows(files, firstFiles, (file) => make('li', {},
      make('b', {}, nameOf(file.record)), `: ${file.finding.message}`, !hasOneRemedy && remedyView(file.finding)));
    return make('details', {className: `finding cause ${finding.severity}`, open: index === 0},
      summary, hasOneRemedy && remedyView(finding), make('ul', {}, ...rows));
  });
}

/**
 * A button that saves every finding as text, in the words of the command line.
 * @param {PathFindings[]} records
 */
export function saveListButton(records) {
  const save = () => {
    const lines = causesIn(records).flatMap(({files}) => files).map(({record, finding}) => {
      const {severity, code, message, remedy} = finding;
      return `${record.path}: ${severity}[${code}]: ${message}${remedy ? `; ${remedy}` : ''}\r\n`;
    });
    const href = URL.createObjectURL(new Blob(lines, {type: 'text/plain'}));
    make('a', {href, download: 'findings.txt'}).click();
  };
  return records.length > 0 && make('button', {className: 'save-list', onclick: save}, 'Save the list');
}
