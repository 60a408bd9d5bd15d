import { settingsFor } from '../config/index.ts';
import { CommitTree } from '../git/index.ts';
import { digestOf } from '../languages/identity.ts';
import { type Entry, Memory, type Workspace, wordsOf } from '../memory/index.ts';
import { assign, type Present } from './assignments.ts';
import { isExcluded, readSource, type SourceFile } from './change/read-files.ts';
import { type Composed, compose, type Declined } from './compose.ts';
import type { SkipReason } from './report.ts';

const KINDS = ['function', 'method', 'modifier', 'procedure', 'view', 'trigger', 'query', 'model'];
/** By how many characters of punctuation a copy may differ. */
const COPY_SLACK = 12;

/** One hidden comment, beside what was written in its place. */
export interface Trial {
  path: string;
  line: number;
  symbol: string;
  language: string;
  /** The first sentence of the author's comment. */
  original: string;
  /** Empty when no text could go out, even with `--all`. */
  written: string;
  confidence: number;
  /** Why `suggest` would have kept the text back. Null when it would have offered it. */
  silent: SkipReason | null;
  /** What needs no model: the name as words, and the nearest other comment as it stands. */
  baselines: { name: string; nearest: string };
}

/** Hides some of HEAD's comments, always the same ones, and writes each again as `suggest` would. */
export async function backtest(workspace: Workspace, limit: number): Promise<{ commit: string; trials: Trial[] }> {
  const commit = await workspace.repository.head();
  const tree = new CommitTree(workspace.repository, commit);
  // Only summaries are compared, so nothing more is written.
  const settings = { ...workspace.settings, sections: [] };
  const tools = { ...workspace, settings };
  const memory = await Memory.asOf(tools, commit);
  const sample = await draw(tools, tree, memory.entries, limit);
  const changes = sample.map(({ change }) => change);
  const conventions = await memory.conventions(tree);
  const assignments = await assign(memory, changes);
  const verdicts = await compose(tools, { memory, conventions, all: false }, changes);

  const trials = sample.map(({ entry, change: { after } }, at): Trial => {
    const verdict = verdicts[at] as Composed | Declined;
    const written = 'content' in verdict ? { ...verdict.content, confidence: verdict.confidence } : verdict.withheld;
    return {
      path: entry.path,
      line: after.symbol.range.startLine,
      symbol: entry.name,
      language: entry.language,
      original: entry.summary,
      written: written?.summary ?? '',
      confidence: Math.round((written?.confidence ?? 0) * 1000) / 1000,
      silent: 'reason' in verdict ? verdict.reason : null,
      baselines: {
        name: `${wordsOf(after.symbol.name).join(' ')}.`,
        nearest: assignments[at]?.references[0]?.summary ?? '',
      },
    };
  });
  return { commit, trials };
}

async function draw({ parser, settings }: Workspace, tree: CommitTree, entries: Entry[], limit: number) {
  const lots = entries
    .filter(({ live, kind, path }) => live && KINDS.includes(kind ?? '') && !isExcluded(path, settings))
    .map((entry) => ({ entry, lot: digestOf([entry.path, entry.key]) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1));
  const files = new Map<string, SourceFile | null>();
  const sample: { entry: Entry; change: Present }[] = [];
  for (const { entry } of lots) {
    if (sample.length >= limit) break;
    const { path, key } = entry;
    const read = files.has(path) ? files.get(path) : await readSource(parser, tree, path, true);
    const file = read && !('reason' in read) ? read : null;
    files.set(path, file);
    const symbol = file?.parsed.symbols.find((candidate) => candidate.key === key);
    if (!file || !symbol || symbol.traits.some((trait) => trait === 'ignored' || trait === 'published')) continue;
    if (symbol.visibility === 'private' && !settingsFor(settings, path).private) continue;
    const after = { file, symbol };
    sample.push({ entry, change: { before: null, after, oldPath: path, moved: false, hides: leaks(entry) } });
  }
  return sample;
}

/**
 * The comments that could give the hidden one away: its own, its overloads' and its copies. Those that only history
 * holds all go, since any of them may be an older version of it under another name.
 */
function leaks({ name, digest, summary }: Entry): (entry: Entry) => boolean {
  const words = wordsOf(summary).join(' ');
  const isCopy = (other: string) =>
    Math.abs(other.length - summary.length) <= COPY_SLACK && wordsOf(other).join(' ') === words;
  return (entry) => !entry.live || entry.name === name || entry.digest === digest || isCopy(entry.summary);
}
