import { openRunner } from '../../model-runner/client.ts';
import { homeFolder } from '../../src/config/index.ts';
import { bleu } from '../../src/eval/bleu.ts';
import { predict } from '../../src/eval/evaluate.ts';
import { intervalOf, mean } from '../../src/eval/statistics.ts';
import { localModel } from '../../src/model/local.ts';
import { realFunctions } from './functions.ts';
import type { Common } from './run.ts';

/** Recalls and writes as `docwren eval` does, once with both models in float32 and once as they ship. */
export async function run({ functions, model }: Common & { functions: number }) {
  const { rows, memory } = await realFunctions(functions);
  const write = async (DOCWREN_KERNEL: string | undefined) => {
    const runner = openRunner({ home: homeFolder('cache'), env: { DOCWREN_KERNEL } });
    const writer = { model: localModel(runner, { model }), settings: { decoding: 'greedy' as const } };
    const written = await predict(writer, rows, memory).finally(() => runner.close());
    return written.map(({ prediction }, at) => ({ prediction, score: bleu(prediction, [rows[at]?.summary ?? '']) }));
  };
  const exact = await write('float32');
  const shipped = await write(process.env.DOCWREN_KERNEL);
  const losses = exact.map(({ score }, at) => score - (shipped[at]?.score as number));
  return {
    bleuLost: mean(losses),
    interval: intervalOf(losses),
    float32: mean(exact.map(({ score }) => score)),
    shipped: mean(shipped.map(({ score }) => score)),
    sameText: exact.filter(({ prediction }, at) => prediction === shipped[at]?.prediction).length,
  };
}
