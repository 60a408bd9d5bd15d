import { posix } from 'node:path';
import { isUnread } from '../../review/change/unread.ts';
import { type Counted, groupBy, type Skipped } from '../../review/index.ts';
import { html } from '../html/markup.ts';
import { page } from '../html/page.ts';
import { tallyOfSkips, unreadLine } from '../terminal/output.ts';
import { type CoverageReport, cellsOf, folderOf, HEADINGS, headlineOf, STATES, type Tally } from './tally.ts';

const STYLE = `
.bar { display: flex; height: .6rem; gap: 2px; border-radius: 3px; overflow: hidden }
body > .bar { height: 1.25rem }
.documented { --colour: var(--accent) }
.stale { --colour: #d4741a }
.missing { --colour: var(--rule) }
.bar span, .key::before { background: var(--colour) }
.key { margin-right: 1rem; white-space: nowrap }
.key::before { content: ''; display: inline-block; width: .7em; height: .7em; margin-right: .35em; border-radius: 2px }
.row { display: grid; grid-template-columns: 1fr 9rem 6rem repeat(3, 4.5rem); gap: 0 .75rem; align-items: center;
  padding: .4rem 0; border-bottom: 1px solid var(--rule); font-variant-numeric: tabular-nums }
.row > span { text-align: right }
.heading { color: var(--dim); font-size: .85rem; white-space: nowrap }
summary { cursor: pointer }
summary:hover { background: var(--shade) }
.row > code { padding-left: 1.1rem }
summary.row > code { text-indent: -1.1rem }
summary > code::before { content: '▸'; display: inline-block; width: 1.1rem; text-indent: 0 }
[open] > summary > code::before { content: '▾' }
h3 { margin: .75rem 1.1rem .25rem; font-size: 1rem }
ul { margin: 0 1.1rem .75rem; padding: 0; list-style: none }
details li { display: grid; grid-template-columns: 3rem 5.5rem 1fr; align-items: baseline }
@media (max-width: 40rem) {
  .row { grid-template-columns: repeat(4, 1fr) }
  .row > :is(code, div) { grid-column: 1 / -1 }
}
`;

/** Each folder opens on the symbols that are stale or missing in it. */
export function pageOf({ total, languages, folders, symbols, skipped }: CoverageReport, project: string): string {
  const lacking = groupBy(symbols, folderOf);
  const heading = html`<div class="row heading"><div></div><div></div>${HEADINGS.map((text) => html`<span>${text}</span>`)}</div>`;
  const folderRows = folders.map(({ folder, ...tally }) => {
    const files = [...groupBy(lacking.get(folder) ?? [], ({ path }) => path)].map(
      ([path, some]) => html`<h3><code>${posix.basename(path)}</code></h3><ul>${some.map(itemOf)}</ul>\n`,
    );
    return files.length > 0
      ? html`<details><summary class="row">${rowOf(folder, tally)}</summary>${files}</details>\n`
      : html`<div class="row">${rowOf(folder, tally)}</div>\n`;
  });
  const tables = html`${barOf(total)}
<p>${STATES.map((state) => html`<span class="key ${state}">${total[state]} ${state}</span> `)}</p>
<h2>Languages</h2>
${heading}${languages.map(({ language, ...tally }) => html`<div class="row">${rowOf(language, tally)}</div>\n`)}
<h2>Folders</h2>
${heading}${folderRows}`;
  const body = html`<p>${headlineOf(total)}</p>\n${folders.length > 0 ? tables : ''}${skipsOf(skipped)}`;
  return page(`Doc comments in ${project}`, STYLE, body);
}

function rowOf(name: string, tally: Tally) {
  return html`<code>${name}</code>${barOf(tally)}${cellsOf(tally).map((cell) => html`<span>${cell}</span>`)}`;
}

function barOf(tally: Tally) {
  const parts = STATES.filter((state) => tally[state] > 0).map(
    (state) => html`<span class="${state}" style="flex: ${tally[state]}" title="${tally[state]} ${state}"></span>`,
  );
  return html`<div class="bar">${parts}</div>`;
}

function itemOf({ line, state, symbol, signature, detail }: Counted) {
  return html`<li><small>${line}</small><small class="key ${state}">${state}</small>
<div><code title="${symbol}">${signature || symbol}</code>${detail ? html`<small>${detail}</small>` : ''}</div></li>\n`;
}

function skipsOf(skipped: Skipped[]) {
  if (skipped.length === 0) return '';
  const others = tallyOfSkips(skipped);
  return html`<h2>Not counted</h2>
${others && html`<p>These call for no comment, by the settings or the project's conventions: ${others}.</p>`}
${skipped.filter(isUnread).map((one) => html`<p>${unreadLine(one)}</p>\n`)}`;
}
