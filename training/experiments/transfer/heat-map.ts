/** As the experiment's `heads.json` holds them. */
export interface HeadScores {
  layers: number[];
  modules: number[];
  heads: number[][];
  chosen: boolean[][];
}

const [WIDTH, HEIGHT, GAP] = [56, 32, 12];
const CHANCE = 0.5;

/** An SVG with a row for each layer: its module's F1, then each head's. The transferable heads are outlined. */
export function heatMap({ layers, modules, heads, chosen }: HeadScores): string {
  const labels = ['Module', ...(heads[0] ?? []).map((_, head) => `Head ${head}`)];
  const left = (column: number) => (column + 1) * WIDTH + GAP + (column > 0 ? GAP : 0);
  const text = (x: number, y: number, words: string, fill = 'black') =>
    `<text x="${x + WIDTH / 2}" y="${y + HEIGHT / 2 + 4}" fill="${fill}">${words}</text>`;
  const cell = (x: number, y: number, f1: number, isChosen: boolean) => {
    const depth = Math.max(0, (f1 - CHANCE) / (1 - CHANCE)) ** 3;
    const paint = `fill="hsl(212,70%,${Math.round(96 - 70 * depth)}%)"${isChosen ? ' stroke="#e8590c"' : ''}`;
    const box = `<rect x="${x + 2}" y="${y + 2}" width="${WIDTH - 4}" height="${HEIGHT - 4}" ${paint}/>`;
    return box + text(x, y, f1.toFixed(3), depth > 0.6 ? 'white' : 'black');
  };
  const rows = layers.flatMap((layer, at) => {
    const [y, module] = [(at + 1) * HEIGHT, modules[at] as number];
    const cells = [module, ...(heads[at] ?? [])].map((f1, column) =>
      cell(left(column), y, f1, !!chosen[at]?.[column - 1]),
    );
    return [text(GAP / 2, y, `Layer ${layer}`), ...cells];
  });
  const size = `width="${left(labels.length) + GAP}" height="${(layers.length + 1) * HEIGHT + GAP}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" text-anchor="middle" stroke-width="2">`,
    '<title>How well each attention head tells the two languages apart, as F1</title>',
    '<rect width="100%" height="100%" fill="white"/>',
    ...labels.map((label, column) => text(left(column), 0, label)),
    ...rows,
    '</svg>\n',
  ].join('\n');
}
