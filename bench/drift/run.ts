// Measures `docwren check` on clones of public projects. docs/benchmarks.md says what each measure is.
//   npm run bench:drift -- tree|changes|replay|renames|linters|speed CLONE… [--commits N] [--span N]
import { parseArgs } from 'node:util';
import { type Clone, openClone, parser } from './clone.ts';
import { besideLinter } from './linters.ts';
import { inChanges, inTree, judged } from './precision.ts';
import { renames } from './renames.ts';
import { replay } from './replay.ts';
import { speed } from './speed.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '300' }, span: { type: 'string', default: '1' } },
});
const commits = Number(values.commits);

const MEASURES: Record<string, (clone: Clone) => Promise<object>> = {
  tree: async (clone) => judged(clone, await inTree(clone)),
  changes: async (clone) => judged(clone, await inChanges(clone, commits, Number(values.span))),
  renames: (clone) => renames(clone, commits),
  replay: (clone) => replay(clone, commits),
  linters: besideLinter,
  speed,
};

const [name = '', ...paths] = positionals;
const measure = MEASURES[name];
if (!measure || paths.length === 0) throw new Error(`Give one of ${Object.keys(MEASURES).join(', ')}, then clones.`);
const rows: Record<string, object> = {};
for (const path of paths) {
  const clone = await openClone(path);
  console.log(`# ${clone.name}`);
  rows[`${clone.name} ${clone.head.commit.slice(0, 8)}`] = await measure(clone);
}
console.table(rows);
await parser.close();
