import { setTimeout as sleep } from 'node:timers/promises';
import { Fleet } from '../../test/app/endurance/fleet.ts';
import { idle } from '../../test/app/process.ts';
import { usage } from '../service/usage.ts';
import { withdrawFunctions } from './change.ts';
import { shown, spreadOf } from './figures.ts';
import { preparedModels } from './models.ts';
import type { Common } from './run.ts';
import { pythonSources } from './sources.ts';

const FUNCTIONS = 10;
const PATIENCE_SECONDS = 900;

interface Cost {
  seconds: number;
  /** The processor time of the model's process. */
  inModel: number;
}

/**
 * The service, with the real model and a stand-in for GitHub, reviews pull requests on click that each bring ten
 * functions. Each is then pushed with a note, with a remark in its source files, and with one more function. The
 * service's wait for further pushes is turned off.
 */
export async function run({ rounds, model, clock, threads }: Common & { rounds: number }) {
  const sources = await pythonSources(({ repo }) => repo === 'pallets/click');
  const files = Object.fromEntries(sources.map(({ path, text }) => [path, text]));
  const { without, back } = await withdrawFunctions(files, 1 + rounds * (FUNCTIONS + 1), '1');
  const env = { ...(await preparedModels(model)), DOCWREN_RETRY_SECONDS: '60', DOCWREN_THREADS: String(threads) };

  return Fleet.run('pglite', async (fleet) => {
    const service = await fleet.serve('all', env);
    await idle(service.url, PATIENCE_SECONDS);
    const repository = fleet.github.createRepository({
      ...files,
      ...without,
      '.github/docwren.yml': `model: ${model}\n`,
    });
    const reviews = () => service.reviews;
    const timed = async (announce: () => Promise<unknown>): Promise<Cost> => {
      const [count, start, before] = [reviews().length, performance.now(), usage(service)];
      await announce();
      while (reviews().length === count) await sleep(25);
      const [wall, after] = [(performance.now() - start) / 1000, usage(service)];
      const inModel = after.model.seconds - before.model.seconds;
      const time = { wall, processor: inModel + after.service.seconds - before.service.seconds };
      const { outcome } = reviews()[count] ?? {};
      if (outcome !== 'posted' && outcome !== 'nothing-to-say') throw new Error(`A review ended as ${outcome}.`);
      await idle(service.url, PATIENCE_SECONDS);
      console.error(`${outcome} in ${time[clock].toFixed(1)} s`);
      return { seconds: time[clock], inModel };
    };

    // This one indexes the repository and loads the models.
    const cold = await timed(() => repository.openPull(back(0, 1)));
    const costs: Record<'opened' | 'note' | 'remark' | 'oneMore', Cost[]> = {
      opened: [],
      note: [],
      remark: [],
      oneMore: [],
    };
    const push = (files: Record<string, string>) => timed(async () => repository.pulls.at(-1)?.push(files));
    const suggestions: number[] = [];
    for (let first = 1; costs.opened.length < rounds; first += FUNCTIONS + 1) {
      const ten = back(first, first + FUNCTIONS);
      costs.opened.push(await timed(() => repository.openPull(ten)));
      suggestions.push(repository.pulls.at(-1)?.reviewComments.length ?? 0);
      costs.note.push(await push({ 'notes.txt': 'Notes.\n' }));
      costs.remark.push(await push(mapValues(ten, (text) => `${text}\n# The end.\n`)));
      costs.oneMore.push(await push(back(first, first + FUNCTIONS + 1)));
    }
    const seconds = mapValues(costs, (all) => spreadOf(all.map(({ seconds }) => seconds)));
    console.table(mapValues(seconds, shown));
    return {
      ...seconds,
      modelSeconds: mapValues(costs, (all) => Math.max(...all.map(({ inModel }) => inModel))),
      suggestions,
      cold: cold.seconds,
      runnerMb: usage(service).model.peakMb,
    };
  });
}

function mapValues<From, To>(all: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, change(value)]));
}
