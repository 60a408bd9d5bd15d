// Measures the search for false sentences on real changes. docs/benchmarks.md says what each measure is.
//   npm run bench:meaning -- mine|facts|corrections|fit|model CLONE… [--size N] [--model ID]
import { parseArgs } from 'node:util';
import { openRunner } from '../../../model-runner/client.ts';
import { homeFolder } from '../../../src/config/index.ts';
import { openModel } from '../../../src/model/index.ts';
import { openClone, parser } from '../clone.ts';
import { remembering } from './answers.ts';
import { MANIFEST } from './manifest.ts';
import { byFacts, unreadCorrections } from './measure.ts';
import { type Exhibit, exhibitsOf } from './mine.ts';
import { byModel, fitted } from './model.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '166' }, model: { type: 'string' } },
});

const runner = openRunner({ home: homeFolder('cache') });
const model = remembering(openModel(runner, { model: values.model }));

type Sourced = Exhibit & { repo: string };

const MEASURES: Record<string, (exhibits: Sourced[]) => Promise<object>> = {
  mine: async ({ length }) => ({ comments: length }),
  corrections: unreadCorrections,
  facts: byFacts,
  fit: (exhibits) => fitted(model, exhibits, Number(values.size)),
  model: (exhibits) => byModel(model, exhibits, Number(values.size)),
};

const [name = '', ...paths] = positionals;
const measure = MEASURES[name];
if (!measure || paths.length === 0)
  throw new Error(`Give one of ${Object.keys(MEASURES).join(', ')}, then clones of the projects in manifest.yaml.`);
const exhibits: Sourced[] = [];
for (const path of paths) {
  const clone = await openClone(path);
  const project = MANIFEST.projects.find(({ repo }) => repo.endsWith(`/${clone.name}`));
  if (!project) throw new Error(`${clone.name} is not in bench/drift/meaning/manifest.yaml. Add it, or leave it out.`);
  console.error(`${project.repo} (${project.split})`);
  if (name === 'fit' && project.split !== 'fit') throw new Error(`${clone.name} is kept for the test. Leave it out.`);
  for (const exhibit of await exhibitsOf(clone, project)) exhibits.push({ ...exhibit, repo: project.repo });
}
console.table(await measure(exhibits));
await Promise.all([parser.close(), runner.close()]);
