import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../languages/cache.ts';
import { run } from '../languages/shell.ts';
import { digest } from '../languages/tools.ts';
import { spreadOf } from './figures.ts';
import type { Common } from './run.ts';

const SOURCE = 'bench/speed/limits.c';
const TRIES = 3;

/** Bytes read, and 8-bit operations done, in a second of that clock, with every thread at it. */
export async function machineLimits({ threads, clock }: Common): Promise<Record<'bytes' | 'operations', number>> {
  const folder = await cached(`limits-${digest(readFileSync(SOURCE)).slice(0, 12)}`, (folder) =>
    run('cc', ['-O3', '-march=native', SOURCE, '-o', join(folder, 'limits')]),
  );
  const rateOf = async (kind: string) => {
    const rates: number[] = [];
    while (rates.length < TRIES) {
      const lines = await Promise.all(Array.from({ length: threads }, () => run(join(folder, 'limits'), [kind])));
      const each = lines.map((line) => line.split(' ').map(Number) as [number, number, number]);
      rates.push(
        each.reduce((sum, [amount, wall, used]) => sum + amount / (clock === 'wall' ? wall : used * threads), 0),
      );
    }
    return spreadOf(rates).most;
  };
  return { bytes: await rateOf('bytes'), operations: await rateOf('operations') };
}
