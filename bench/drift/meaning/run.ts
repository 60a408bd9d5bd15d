// Mines, trains and measures the heads that judge drift of meaning. docs/drift.md says what each step is.
//   npm run bench:meaning -- mine CLONE… | train | measure CLONE… | backbone [--size N] | consistency FOLDER [--size N]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openRunner } from '../../../model-runner/client.ts';
import { homeFolder } from '../../../src/config/index.ts';
import { openClone, parser } from '../clone.ts';
import { consistency } from './consistency.ts';
import { MANIFEST } from './manifest.ts';
import { measure } from './measure.ts';
import { mine } from './mine.ts';
import { train, withBackbone } from './train.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '100' } },
});
const [name = '', ...paths] = positionals;
const runner = openRunner({ home: homeFolder('cache') });

/** The clones that were given, each with its entry in the manifest. */
async function projects() {
  if (paths.length === 0)
    throw new Error('Give the folders of clones of the projects in bench/drift/meaning/manifest.yaml.');
  const opened = [];
  for (const path of paths) {
    const clone = await openClone(path);
    const project = MANIFEST.projects.find(({ repo }) => repo.endsWith(`/${clone.name}`));
    if (project) opened.push({ clone, project });
    else console.error(`${clone.name} is not in the manifest, and is left out.`);
  }
  return opened;
}

const STEPS: Record<string, () => object | Promise<object>> = {
  async mine() {
    const rows: Record<string, object> = {};
    for (const { clone, project } of await projects()) {
      console.error(project.repo);
      const { commits, parsed, exhibits } = await mine(clone, project);
      rows[project.repo] = { commits, parsed, comments: exhibits.length };
    }
    return rows;
  },
  train,
  measure: async () =>
    measure(
      (await projects()).filter(({ project }) => project.split === 'test'),
      runner,
    ),
  backbone: () => withBackbone(Number(values.size)),
  consistency: () =>
    consistency(resolve(process.env.INIT_CWD ?? '.', paths[0] ?? '../shared/data/consistency'), Number(values.size)),
};

const step = STEPS[name];
if (!step) throw new Error(`Give one of ${Object.keys(STEPS).join(', ')}.`);
console.table(await step());
await Promise.all([parser.close(), runner.close()]);
