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

/**
 * The service, with the real model and a stand-in for GitHub, reviews pull requests on click that each bring ten
 * functions. Each is then pushed again with one more. The service's wait for further pushes is turned off.
 */
export async function run({ rounds, model, clock }: Common & { rounds: number }) {
  const sources = await pythonSources(({ repo }) => repo === 'pallets/click');
  const files = Object.fromEntries(sources.map(({ path, text }) => [path, text]));
  const { without, back } = await withdrawFunctions(files, 1 + rounds * (FUNCTIONS + 1), '1');
  const env = { ...(await preparedModels(model)), DOCWREN_RETRY_SECONDS: '60' };

  return Fleet.run('pglite', async (fleet) => {
    const service = await fleet.serve('all', env);
    await idle(service.url, PATIENCE_SECONDS);
    const repository = fleet.github.createRepository({
      ...files,
      ...without,
      '.github/docwren.yml': `model: ${model}\n`,
    });
    const reviews = () => service.reviews;
    const processor = () => Object.values(usage(service)).reduce((sum, { seconds }) => sum + seconds, 0);
    const timed = async (announce: () => Promise<unknown>) => {
      const [count, start, before] = [reviews().length, performance.now(), processor()];
      await announce();
      while (reviews().length === count) await sleep(25);
      const time = { wall: (performance.now() - start) / 1000, processor: processor() - before };
      const { outcome } = reviews()[count] ?? {};
      if (outcome !== 'posted' && outcome !== 'nothing-to-say') throw new Error(`A review ended as ${outcome}.`);
      await idle(service.url, PATIENCE_SECONDS);
      return time[clock];
    };

    // This one indexes the repository and loads the models.
    const cold = await timed(() => repository.openPull(back(0, 1)));
    const [opened, pushed]: [number[], number[]] = [[], []];
    for (let first = 1; opened.length < rounds; first += FUNCTIONS + 1) {
      opened.push(await timed(() => repository.openPull(back(first, first + FUNCTIONS))));
      pushed.push(await timed(async () => repository.pulls.at(-1)?.push(back(first, first + FUNCTIONS + 1))));
    }
    const seconds = { opened: spreadOf(opened), pushed: spreadOf(pushed) };
    console.table({ 'ten functions': shown(seconds.opened), 'pushed again': shown(seconds.pushed) });
    return { ...seconds, cold, runnerMb: usage(service).model.peakMb };
  });
}
