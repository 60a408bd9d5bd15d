import { expect, test } from 'vitest';
import { searchBeams } from '../../model-runner/writing/beam.ts';
import { PhraseBuilder } from '../../model-runner/writing/phrase.ts';

/** Plays a model whose chances depend on all that a row holds, so that a row copied wrongly shows. */
async function search(model: Record<string, Record<string, number>>, beams: number, maxTokens = 20) {
  const pieces = [...new Set(['\n', ...Object.values(model).flatMap(Object.keys)])];
  const logitsAfter = (text: string) => pieces.map((piece) => Math.log((model[text] ?? { '\n': 1 })[piece] ?? 1e-9));
  const rows = Array.from({ length: beams }, (_, row) => (row === 0 ? '' : 'left over'));
  const lengths = rows.map(() => 0);
  const copyRow = (from: number, to: number) => {
    rows[to] = rows[from];
  };
  const start = new PhraseBuilder(
    { decode: (tokens) => tokens.map((token) => pieces[token]).join(''), controlTokens: new Set() },
    { opening: '', maxTokens, barred: new Set() },
  );
  const best = await searchBeams(start, Float32Array.from(logitsAfter('')), { lengths, copyRow }, async (tokens) => {
    for (const [row, [token]] of tokens.entries()) rows[row] += pieces[token];
    return Float32Array.from(rows.flatMap(logitsAfter));
  });
  return best.phrase;
}

const gardenPath = {
  '': { ' Gets': 0.5, ' Sums': 0.3, ' Has': 0.2 },
  ' Gets': { ' it': 0.4, ' one': 0.3, ' all': 0.3 },
  ' Gets it': { '\n': 0.5, ' now': 0.3, ' too': 0.2 },
  ' Gets one': { '\n': 0.5, ' now': 0.5 },
  ' Gets all': { '\n': 0.5, ' now': 0.5 },
  ' Has': { ' it': 0.5, ' one': 0.5 },
  ' Sums': { ' the': 0.95, ' it': 0.05 },
  ' Sums the': { ' costs': 0.45, ' prices': 0.55 },
  ' Sums the prices': { '\n': 0.4, ' now': 0.3, ' too': 0.3 },
};

test('one beam follows the likeliest token, and four find the likelier sentence', async () => {
  expect((await search(gardenPath, 1)).text).toMatch(/^Gets it/);
  expect(await search(gardenPath, 4)).toEqual({
    text: 'Sums the costs',
    complete: true,
    confidence: expect.closeTo((0.3 * 0.95 * 0.45) ** (1 / 3)),
  });
});

test('a whole sentence beats a likelier one that was cut', async () => {
  const model = { '': { ' On': 0.9, ' Done': 0.1 }, ' On': { ' and': 1 }, ' On and': { ' on': 1 } };
  expect(await search(model, 2, 2)).toMatchObject({ text: 'Done', complete: true });
});
