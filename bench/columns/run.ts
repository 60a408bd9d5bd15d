// Hides the column descriptions of every dbt model that reads another, and counts those that docwren brings back.
//   npm run bench:columns -- [--list] DIALECT=CLONE...
// Which columns are passed through, and from where, is said by sqlglot. It needs no model.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { stringify } from 'yaml';
import type { Sidecar } from '../../src/languages/index.ts';
import { type DbtProject, projectOf } from '../../src/languages/sql/dbt/project.ts';
import { columnsIn, modelsIn } from '../../src/languages/sql/dbt/properties.ts';
import { sql } from '../../src/languages/sql/index.ts';
import { type Clone, Overlay, openClone, parser } from '../drift/clone.ts';
import { run } from '../languages/shell.ts';
import { fromPypi } from '../languages/tools.ts';

type Item = { name: string; columns?: { description?: string }[]; tables?: Item[] };
type Witnessed = Record<string, Record<string, string[] | null>>;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const sidecar = sql.sidecar as Sidecar;
const plain = (text: string) => text.replace(/\s+/g, ' ').trim();

const rows = [];
for (const argument of positionals) {
  const [dialect = '', path = ''] = argument.split('=');
  const clone = await openClone(path);
  rows.push({
    project: basename(path.replace(/\/repo$/, '')),
    commit: clone.head.commit.slice(0, 7),
    ...(await measure(clone, dialect)),
  });
}
await parser.close();
console.table(rows);

async function measure({ repository, head }: Clone, dialect: string) {
  const root = (await head.paths()).filter((path) => path.endsWith('dbt_project.yml')).sort()[0] ?? '';
  const project = await projectOf(root, head);
  if (!project) throw new Error(`${repository.root} has no dbt project.`);
  const paths = [...(await project.modelPaths())].flatMap(([name, path]) => (path ? { name, path } : []));
  const models: Record<string, string> = {};
  for (const { name, path } of paths) models[name] = (await head.read(path)) ?? '';
  const isDownstream = (name: string) => /\bref\s*\(/.test(models[name] ?? '');

  const tree = new Overlay(repository, head.commit);
  const listed = await hide(project, tree, isDownstream);
  const witnessed: Witnessed = JSON.parse(
    await run('python3', [fileURLToPath(new URL('witness.py', import.meta.url))], {
      env: { PYTHONPATH: await fromPypi('sqlglot==27.29.0', 'jinja2==3.1.6') },
      input: JSON.stringify({ dialect, models, listed }),
    }),
  );

  const counts = { models: 0, witnessed: 0, passed: 0, found: 0, differs: 0, unwitnessed: 0 };
  for (const { name, path } of paths.filter(({ name }) => isDownstream(name))) {
    const offered = await offeredFor(tree, path);
    const truth = witnessed[name];
    counts.models++;
    counts.witnessed += Number(truth !== undefined);
    for (const column of new Set([...offered.keys(), ...Object.keys(truth ?? {})])) {
      const [ours, theirs] = [offered.get(column), truth?.[column]];
      const upstream = theirs?.length === 1 ? theirs[0] : undefined;
      if (upstream) counts.passed++;
      // The witness gives an empty description where it loses the trail.
      const isLost = theirs === undefined || theirs?.includes('');
      const outcome = !ours ? upstream && 'missed' : ours === upstream ? 'found' : isLost ? 'unwitnessed' : 'differs';
      if (outcome && outcome !== 'missed') counts[outcome]++;
      if (values.list && outcome && outcome !== 'found')
        console.log(outcome, path, column, JSON.stringify([ours, theirs]));
    }
  }
  return { ...counts, share: `${((100 * counts.found) / counts.passed).toFixed(1)}%` };
}

/** Takes the descriptions out in `tree`, and returns the columns of each relation with those that are left. */
async function hide(project: DbtProject, tree: Overlay, isHidden: (model: string) => boolean) {
  const listed: Record<string, Record<string, string>> = {};
  for (const { path, yaml } of (await project.properties()).files) {
    // Through JSON, so that an anchor's copies are apart.
    const value = JSON.parse(JSON.stringify(yaml.value ?? {}));
    for (const { name, columns } of modelsIn(value) as Item[]) {
      if (isHidden(name)) for (const column of columns ?? []) delete column.description;
    }
    tree.texts.set(path, stringify(value, { version: '1.1' }));
    const tables = (value.sources ?? []).flatMap(({ name, tables = [] }: Item) =>
      tables.map((table) => ({ ...table, name: `${name}.${table.name}` })),
    );
    for (const item of [modelsIn(value), value.seeds ?? [], value.snapshots ?? [], tables].flat()) {
      const columns = columnsIn(item).map(async ({ name, description }) => [
        name.toLowerCase(),
        plain(await project.rendered(description)),
      ]);
      listed[item.name] = Object.fromEntries(await Promise.all(columns));
    }
  }
  return listed;
}

/** The upstream descriptions that docwren has a proven edit for. */
async function offeredFor(tree: Overlay, path: string): Promise<Map<string, string>> {
  const parsed = await parser.parse(path, (await tree.read(path)) ?? '');
  const [symbol] = 'symbols' in parsed ? (await sidecar.attach(parsed, tree)).symbols : [];
  const columns = (await sidecar.trace(path, tree)).flatMap(({ origin, ...column }) =>
    origin?.kind === 'described' ? { ...column, description: origin.text, words: origin.words, isCopied: true } : [],
  );
  const [edit] = symbol ? await sidecar.edits(tree, [{ path, symbol, summary: '', columns }]) : [];
  return new Map(edit ? columns.map(({ name, words }) => [name.toLowerCase(), plain(words)]) : []);
}
