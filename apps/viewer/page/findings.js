// Findings, shown alike everywhere.

import {make} from './dom.js';

/** @type {Severity[]} */
const worstFirst = ['error', 'warning', 'note'];

/** @param {Finding[]} findings */
export function worstSeverity(findings) {
  return worstFirst.find((severity) => findings.some((finding) => finding.severity === severity));
}

/** @param {Finding[]} findings */
export function findingViews(findings) {
  return findings.map(({severity, code, message, remedy}) =>
    make('div', {className: `finding ${severity}`},
      make('code', {}, `${severity} · ${code}`),
      make('p', {}, message),
      remedy && make('p', {className: 'muted'}, remedy)));
}

/** @param {PathFindings[]} records */
export function reportView(records) {
  const parts = records.map(({path, findings}) => make('div', {}, make('h3', {}, path), ...findingViews(findings)));
  return make('div', {className: 'report'}, ...parts);
}
