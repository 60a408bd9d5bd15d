import { mean } from '../../eval/statistics.ts';
import { html, type Markup } from '../html/markup.ts';
import type { BacktestReport } from './scores.ts';

const [WIDTH, HEIGHT] = [720, 360];
const MARGIN = { left: 56, right: 16, top: 14, bottom: 48 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
/** The trend is drawn through the means of at most this many groups, of at least this many rows each. */
const GROUPS = 5;

const x = (share: number) => Math.round(MARGIN.left + share * (WIDTH - MARGIN.left - MARGIN.right));
const y = (share: number) => Math.round(HEIGHT - MARGIN.bottom - share * (HEIGHT - MARGIN.top - MARGIN.bottom));

/** Quality against confidence: a dot for each row that has a text, linked to that row. */
export function plotOf({ rows }: BacktestReport): Markup {
  const written = rows.filter((row) => row.written !== '');
  const count = Math.min(GROUPS, Math.floor(written.length / GROUPS));
  const trend = Array.from({ length: count }, (_, at) => {
    const group = written.slice(
      Math.floor((at * written.length) / count),
      Math.floor(((at + 1) * written.length) / count),
    );
    return `${x(mean(group.map((row) => row.confidence)))},${y(mean(group.map((row) => row.rougeL)) / 100)}`;
  });
  const grid = TICKS.map(
    (tick) => html`<line x1="${x(0)}" x2="${x(1)}" y1="${y(tick)}" y2="${y(tick)}"/>
<text x="${x(0) - 10}" y="${y(tick) + 4}" text-anchor="end">${Math.round(100 * tick)}</text>
<text x="${x(tick)}" y="${y(0) + 20}" text-anchor="middle">${tick}</text>`,
  );
  const dots = written.map(
    (row) => html`<a href="#row-${rows.indexOf(row)}"><circle class="${row.silent ? 'silent' : 'offered'}" r="5"
cx="${x(row.confidence)}" cy="${y(row.rougeL / 100)}"><title>${row.symbol}: ${row.written}</title></circle></a>`,
  );
  return html`<figure><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="group" aria-label="ROUGE-L against confidence">${grid}
<text x="${x(0.5)}" y="${HEIGHT - 6}" text-anchor="middle">Confidence</text>
<text transform="translate(14 ${y(0.5)}) rotate(-90)" text-anchor="middle">ROUGE-L</text>
<polyline points="${trend.join(' ')}"/>${dots}</svg>
<figcaption>Filled dots would have been offered, and hollow ones kept back.
${count > 1 ? `The line joins the means of ${count} groups of equal size.` : ''}</figcaption></figure>`;
}
