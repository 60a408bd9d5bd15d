import { html } from '../html/markup.ts';
import { page } from '../html/page.ts';
import { plotOf } from './plot.ts';
import { ABOUT_SCORES, type BacktestReport, scoreTables, silenceOf } from './scores.ts';

const STYLE = `
article { border: 1px solid var(--rule); border-radius: 6px; margin: 1.25rem 0; overflow: hidden }
article:target { outline: 2px solid var(--accent) }
h3 { margin: 0; padding: .5rem .75rem; font-size: 1.1rem; display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline }
h3 small { font-weight: normal }
pre { margin: 0; padding: .75rem; max-height: 18rem; overflow: auto; background: var(--shade); line-height: 1.3; tab-size: 4 }
.pair { display: grid; grid-template-columns: 1fr 1fr }
.pair p { margin: 0; padding: .6rem .75rem .75rem }
.pair p + p { border-left: 1px solid var(--rule) }
table { border-collapse: collapse; width: 100%; table-layout: fixed; margin: 1rem 0 }
th, td { text-align: left; vertical-align: top; padding: .4rem .75rem .4rem 0; border-bottom: 1px solid var(--rule) }
tbody th { font-weight: normal }
figure { margin: 2rem 0; max-width: 45rem }
figcaption { color: var(--dim); font-size: .85rem }
svg text { fill: var(--dim); font-size: 13px }
svg line { stroke: var(--rule) }
polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.offered { fill: var(--accent); fill-opacity: .75 }
.silent { fill: transparent; stroke: var(--dim); stroke-width: 1.5 }
`;

type Row = BacktestReport['rows'][number];

/** The code and the two sentences come first, since a reader can judge those. The scores only count shared words. */
export function pageOf(report: BacktestReport, project: string): string {
  const { rows, commit } = report;
  const section = (title: string, some: Row[]) =>
    some.length > 0 ? html`<h2>${title}</h2>\n${some.map((row) => articleOf(row, rows.indexOf(row)))}` : '';
  const offered = rows.filter(({ silent }) => !silent);
  const kept = rows.filter(({ silent }) => silent);
  const tables = scoreTables(report).map(
    ([heading = [], ...body]) => html`<table><thead><tr>${heading.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
<tbody>${body.map(([label = '', ...cells]) => html`<tr><th scope="row">${label}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody></table>`,
  );
  const body = html`<p>Comments at commit <code>${commit.slice(0, 7)}</code> were hidden one by one, and a model wrote each
again. ${silenceOf(report)} The <a href="#scores">scores</a> are at the end.</p>
${section('What it would have offered', offered)}
${section('What it would have kept back', kept)}
<h2 id="scores">Scores</h2>
${tables}
<small>${ABOUT_SCORES}</small>
${plotOf(report)}`;
  return page(`docwren on ${project}`, STYLE, body);
}

function articleOf({ symbol, path, line, code, original, written, silent, confidence }: Row, at: number) {
  return html`<article id="row-${at}"><h3><code>${symbol}</code><small>${path}:${line}</small></h3>
<pre tabindex="0"><code>${code}</code></pre>
<div class="pair"><p><small>The author wrote</small>${original}</p>
<p><small>docwren wrote${silent ? `, and kept back (${silent})` : ''}, with confidence ${confidence.toFixed(2)}</small>${written || html`<i>Nothing.</i>`}</p></div></article>\n`;
}
