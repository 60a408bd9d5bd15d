import type { Common } from './run.ts';

const [WIDTH, HEIGHT] = [640, 340];
const MARGIN = { left: 60, right: 170, top: 20, bottom: 50 };
const SERIES = [
  { key: 'first', label: 'First index', colour: '#0b62a4' },
  { key: 'afterCommit', label: 'After one commit', colour: '#b35900' },
  { key: 'nothingToDocument', label: 'Nothing to document', colour: '#3a7d34' },
] as const;

type Size = Record<'lines' | (typeof SERIES)[number]['key'], number>;

/** Seconds against lines, both on logarithmic axes. */
export function plotOf(sizes: Size[], clock: Common['clock']): string {
  const x = axis(
    sizes.map(({ lines }) => lines),
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const y = axis(
    sizes.flatMap((size) => SERIES.map(({ key }) => size[key])),
    HEIGHT - MARGIN.bottom,
    MARGIN.top,
  );
  const text = (left: number, top: number, anchor: string, words: string, more = '') =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}"${more}>${words}</text>`;
  const middle = (HEIGHT - MARGIN.bottom + MARGIN.top) / 2;
  const parts = [
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...x.ticks.flatMap((tick) => [
      `<path d="M${x.at(tick)} ${MARGIN.top}V${HEIGHT - MARGIN.bottom}" stroke="#ddd"/>`,
      text(x.at(tick), HEIGHT - MARGIN.bottom + 18, 'middle', tick.toLocaleString('en')),
    ]),
    ...y.ticks.flatMap((tick) => [
      `<path d="M${MARGIN.left} ${y.at(tick)}H${WIDTH - MARGIN.right}" stroke="#ddd"/>`,
      text(MARGIN.left - 8, y.at(tick) + 4, 'end', tick.toLocaleString('en')),
    ]),
    text((MARGIN.left + WIDTH - MARGIN.right) / 2, HEIGHT - 10, 'middle', 'Lines in the repository'),
    text(-middle, 16, 'middle', clock === 'wall' ? 'Seconds' : 'Processor seconds', ' transform="rotate(-90)"'),
    ...SERIES.flatMap(({ key, label, colour }) => {
      const points = sizes.map((size) => [x.at(size.lines), y.at(size[key])] as const);
      const [left = 0, top = 0] = points.at(-1) ?? [];
      return [
        `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
        ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${colour}"/>`),
        text(left + 10, top + 4, 'start', label, ` fill="${colour}"`),
      ];
    }),
  ];
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13"`;
  return `<svg ${frame}>\n<title>Time against the repository's size</title>\n${parts.join('\n')}\n</svg>\n`;
}

/** Spans whole powers of ten. A value a little past one does not open the next. */
function axis(values: number[], from: number, to: number) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values)) - 0.02));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, at) => 10 ** (low + at)),
    at: (value: number) => Math.round(from + ((to - from) * (Math.log10(value) - low)) / (high - low)),
  };
}
