import { html, Markup } from './markup.ts';
import { plotOf } from './plot.ts';
import { ABOUT_SCORES, type BacktestReport, scoreTables, silenceOf } from './scores.ts';

const STYLE = new Markup(`
:root { color-scheme: light dark; --dim: #59636e; --rule: #d1d9e0; --accent: #0969da; --marked: #fff8c5 }
@media (prefers-color-scheme: dark) { :root { --dim: #9198a1; --rule: #3d444d; --accent: #4493f8; --marked: #3a3000 } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; table-layout: fixed; margin: 1rem 0 }
th, td { text-align: left; vertical-align: top; padding: .4rem .75rem .4rem 0; border-bottom: 1px solid var(--rule) }
tbody th { font-weight: normal }
tr:target { background: var(--marked) }
small, figcaption { display: block; color: var(--dim); font-size: .85rem }
figure { margin: 0; max-width: 45rem }
svg text { fill: var(--dim); font-size: 13px }
svg line { stroke: var(--rule) }
polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.offered { fill: var(--accent); fill-opacity: .75 }
.silent { fill: transparent; stroke: var(--dim); stroke-width: 1.5 }
`);

/** The report as one page that loads nothing and runs nothing. */
export function pageOf(report: BacktestReport, project: string): string {
  const tables = scoreTables(report).map(
    ([heading = [], ...body]) => html`<table><thead><tr>${heading.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
<tbody>${body.map(([label = '', ...cells]) => html`<tr><th scope="row">${label}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody></table>`,
  );
  const rows = report.rows.map(
    (
      row,
      at,
    ) => html`<tr id="row-${at}"><th scope="row"><code>${row.symbol}</code><small>${row.path}:${row.line}</small></th>
<td>${row.original}</td>
<td>${row.written}<small>${row.silent ? `Kept back (${row.silent})` : 'Offered'}, confidence ${row.confidence.toFixed(2)}</small></td></tr>\n`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>docwren on ${project}</title>
<style>${STYLE}</style>
<h1>docwren on ${project}</h1>
<p>Comments at commit <code>${report.commit.slice(0, 7)}</code> were hidden one by one and written again. ${silenceOf(report)}</p>
<h2>Scores</h2>
${tables}
<small>${ABOUT_SCORES}</small>
<h2>Quality against confidence</h2>
${plotOf(report)}
<h2>Side by side</h2>
<table><thead><tr><th>Symbol</th><th>The author wrote</th><th>docwren wrote</th></tr></thead>
<tbody>${rows}</tbody></table>
</html>
`.source;
}
