// Measures the search for false sentences on real changes. docs/benchmarks.md says what each measure is.
//   npm run bench:meaning -- mine|facts|corrections|model CLONE… [--size N] [--model ID]
import { parseArgs } from 'node:util';
import { openClone, parser } from '../clone.ts';
import { MANIFEST } from './manifest.ts';
import { byFacts, byModel, unreadCorrections } from './measure.ts';
import { type Exhibit, exhibitsOf } from './mine.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '20' }, model: { type: 'string' } },
});

const MEASURES: Record<string, (exhibits: Exhibit[]) => Promise<object>> = {
  mine: async ({ length }) => ({ comments: length }),
  corrections: unreadCorrections,
  facts: byFacts,
  model: (exhibits) => byModel(exhibits, Number(values.size), values.model),
};

const [name = '', ...paths] = positionals;
const measure = MEASURES[name];
if (!measure || paths.length === 0)
  throw new Error(`Give one of ${Object.keys(MEASURES).join(', ')}, then clones of the projects in manifest.yaml.`);
const exhibits: Exhibit[] = [];
for (const path of paths) {
  const clone = await openClone(path);
  const project = MANIFEST.projects.find(({ repo }) => repo.endsWith(`/${clone.name}`));
  if (!project) throw new Error(`${clone.name} is not in bench/drift/meaning/manifest.yaml. Add it, or leave it out.`);
  console.error(`${project.repo} (${project.split})`);
  exhibits.push(...(await exhibitsOf(clone, project)));
}
console.table(await measure(exhibits));
await parser.close();
