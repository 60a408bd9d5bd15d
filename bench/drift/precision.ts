import { readFileSync } from 'node:fs';
import { diffWords } from 'diff';
import type { Tree } from '../../src/git/index.ts';
import { digestOf } from '../../src/languages/identity.ts';
import type { Edit } from '../../src/languages/index.ts';
import { changeBetween, check, linesOf, type Suggestion } from '../../src/review/index.ts';
import type { Clone } from './clone.ts';

/** A project's findings are all read up to this many, and beyond it a seeded sample. */
const MOST_READ = 100;

/** By project and finding: `real`, or why it is false. Model-labelled. */
const LABELS: Record<string, Record<string, string>> = JSON.parse(
  readFileSync(new URL('./labels.json', import.meta.url), 'utf8'),
);

interface Found {
  key: string;
  suggestion: Suggestion;
  tree: Tree;
}

/** Every finding in the project's tree. */
export async function inTree(clone: Clone): Promise<Found[]> {
  const { suggestions } = await check(clone, await clone.whole());
  return suggestions.map((suggestion) => ({ key: suggestion.id.slice(0, 8), suggestion, tree: clone.head }));
}

/** What `check --base` says of the last changes to the main line, each of `span` commits or merges. */
export async function inChanges(clone: Clone, commits: number, span: number): Promise<Found[]> {
  const log = await clone.repository.git(['rev-list', '--first-parent', `--max-count=${commits + 1}`, 'HEAD', '--']);
  const stops = log
    .trim()
    .split('\n')
    .filter((_, at) => at % span === 0)
    .reverse();
  const found: Found[] = [];
  for (const [at, commit] of stops.slice(1).entries()) {
    const target = await changeBetween(clone.repository, stops[at] as string, commit);
    for (const suggestion of (await check(clone, target)).suggestions) {
      found.push({ key: `${commit.slice(0, 8)}-${suggestion.id.slice(0, 4)}`, suggestion, tree: target.head });
    }
  }
  return found;
}

/** Counts the findings by their labels, and prints those that have none. */
export async function judged({ name }: Clone, found: Found[]) {
  const drawn = new Set(
    found.toSorted((a, b) => (digestOf(['1', a.key]) < digestOf(['1', b.key]) ? -1 : 1)).slice(0, MOST_READ),
  );
  const labelOf = ({ key }: Found) => LABELS[name]?.[key];
  const sample = found.filter((one) => drawn.has(one));
  for (const one of sample.filter((one) => !labelOf(one))) console.log(await shown(one));
  const real = sample.filter((one) => labelOf(one) === 'real').length;
  const unread = sample.filter((one) => !labelOf(one)).length;
  return { findings: found.length, real, false: sample.length - real - unread, unread };
}

async function shown({ key, suggestion: { drift, symbol, detail, edit, range, path }, tree }: Found): Promise<string> {
  const lineOf = async (file = path, line = 1, count = 1) =>
    linesOf((await tree.read(file)) ?? '')
      .slice(line - 1, line - 1 + count)
      .join('')
      .replace(/\s+/g, ' ')
      .slice(0, 220);
  const { location, cause, kind } = drift as NonNullable<typeof drift>;
  return [
    `${key} ${location.path}:${location.line} ${symbol} ${kind}${edit ? '' : ', no edit'}: ${detail}`,
    `    says ${await lineOf(location.path, location.line)}`,
    `    code ${await (cause ? lineOf(cause.path, cause.line) : lineOf(path, range.startLine, 3))}`,
    ...(edit ? [`    edit ${changedBy(edit, (await tree.read(edit.path ?? path)) ?? '')}`] : []),
  ].join('\n');
}

function changedBy({ line, deleteLines, text }: Edit, file: string): string {
  const old = linesOf(file).slice(line - 1, line - 1 + deleteLines);
  return diffWords(old.join(''), text)
    .flatMap(({ added, removed, value }) =>
      added || removed ? `${added ? '+' : '-'}[${value.replace(/\s+/g, ' ')}]` : [],
    )
    .join(' ')
    .slice(0, 300);
}
