import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { ModelId } from '../../model-runner/protocol.ts';
import type { Delivery } from '../../test/github-stand-in/app.ts';
import { GitHubStandIn, user } from '../../test/github-stand-in/index.ts';
import { withScratch } from '../languages/tools.ts';
import { withdrawFunctions } from '../speed/change.ts';
import { pythonSources } from '../speed/sources.ts';
import { ActionsCache, takeSteps } from './composite.ts';

const FUNCTIONS = 10;
const PERMISSIONS = { metadata: 'read', contents: 'read', pull_requests: 'write' } as const;
/** These would lend a run the models that this machine already has. */
const NO_MODELS = { DOCWREN_MODELS: '', HF_HOME: '', HF_HUB_CACHE: '' };

/**
 * A push to click's default branch with nothing cached, and then a pull request of ten functions, which may download no
 * model. Each begins with an empty disk, but for what the cache restores.
 */
export async function action({ model }: { model?: ModelId }) {
  const sources = await pythonSources(({ repo }) => repo === 'pallets/click');
  const files = Object.fromEntries(sources.map(({ path, text }) => [path, text]));
  const { without, back } = await withdrawFunctions(files, FUNCTIONS, '1');
  const github = await GitHubStandIn.start();
  const repository = github.createRepository(files);

  return withScratch(async (scratch) => {
    const cache = new ActionsCache(scratch);
    const temp = join(scratch, 'temp');
    const runWorkflow = async (more: Record<string, string>) => {
      const { event, payload } = github.app.deliveries.at(-1) as Delivery;
      await rm(temp, { recursive: true, force: true });
      await mkdir(temp);
      await writeFile(join(temp, 'event'), JSON.stringify({ ...payload, installation: undefined }));
      const values: Record<string, string> = {
        'github.token': github.app.issueToken([repository.id], PERMISSIONS, user('github-actions[bot]')).token,
        'github.action_path': resolve('.'),
        'runner.temp': temp,
        'runner.os': process.platform,
        'runner.arch': process.arch,
      };
      const env = {
        ...process.env,
        ...NO_MODELS,
        ...more,
        GITHUB_API_URL: `${github.url}/api/v3`,
        GITHUB_REPOSITORY: repository.toJSON().full_name,
        GITHUB_EVENT_NAME: event,
        GITHUB_EVENT_PATH: join(temp, 'event'),
      };
      const steps = await takeSteps({ values, env, cache });
      const prepared = await readdir(join(temp, 'docwren', 'models', 'prepared'));
      const result = { outcome: values['steps.docwren.outputs.outcome'], steps, prepared };
      console.error(JSON.stringify(result));
      return result;
    };

    await repository.push('main', { ...without, ...(model && { '.github/docwren.yml': `model: ${model}\n` }) });
    const cold = await runWorkflow({});
    const cachedMb = await cache.sizesMb();
    const pull = await repository.openPull(back(0, FUNCTIONS));
    const warm = await runWorkflow({ HF_HUB_OFFLINE: '1' });
    const peakMb = Math.max(...[cold, warm].flatMap(({ steps }) => Object.values(steps).map((step) => step.peakMb)));
    return { cold, cachedMb, warm, suggestions: pull.reviewComments.length, peakMb, faults: github.faults };
  }).finally(() => github.close());
}
