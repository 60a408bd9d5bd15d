import type { DocContent } from '../../src/comments/index.ts';
import { CommitTree, type Tree } from '../../src/git/index.ts';
import { languageOf, type SourceParser } from '../../src/languages/index.ts';
import { contentOf } from '../../src/memory/index.ts';
import { readSource } from '../../src/review/change/read-files.ts';
import type { Placed } from '../../src/review/change/symbol-changes.ts';
import {
  applyEdits,
  changeBetween,
  linesOf,
  type SkipReason,
  type Suggestion,
  type SuggestReport,
  suggest,
  suggestionId,
  type Workspace,
} from '../../src/review/index.ts';
import { excerpt } from '../replay/sheet.ts';
import { withoutComments } from '../replay/strip.ts';
import type { Listed } from './list.ts';
import { layOut } from './scratch.ts';

/** A reader cannot call a sentence false by code that is not shown. */
const MAX_LINES_SHOWN = 250;

export const SUMMARY = 'summary';

/** A comment's sentences by what they describe: `summary`, `parameter NAME`, `result` and so on. */
export type Sentences = Record<string, string>;

/** What became of one listed symbol. */
export interface Trial extends Listed {
  language: string;
  /** `untried` when its comment was not found or could not be cut; `unreported` when the report is silent on it. */
  fate: 'suggested' | 'untried' | 'unreported' | SkipReason;
  detail?: string;
  code: string;
  author: Sentences;
  ours: Sentences;
  confidence?: number;
  reference?: Suggestion['reference'];
}

export interface TriedCommit {
  commit: string;
  trials: Trial[];
}

/** Runs `suggest` on a commit without the listed symbols' comments. The workspace is a scratch one. */
export async function tryCommit(workspace: Workspace, commit: string, rows: Listed[], all: boolean) {
  const { repository, parser } = workspace;
  const pushed = new CommitTree(repository, commit);
  const originals = await Promise.all(rows.map((row) => locate(parser, pushed, row)));
  const found = originals.filter((placed) => placed !== undefined);
  await layOut(repository, commit, await withoutComments(parser, pushed, found));

  const target = await changeBetween(repository, 'HEAD', null);
  const oldPaths = new Map(target.files.map(({ path, oldPath }) => [path, oldPath]));
  const wanted = new Set(
    found.map(({ file, symbol }) => suggestionId(oldPaths.get(file.path) ?? file.path, symbol.key, 'missing')),
  );
  const report = await suggest(workspace, target, { all, alreadySaid: (id) => !wanted.has(id) });

  const trials: Trial[] = [];
  for (const [at, row] of rows.entries()) {
    const original = originals[at];
    const bare = (await symbolsIn(parser, target.head, row.path)).find(
      ({ symbol }) => symbol.key === original?.symbol.key && !symbol.doc,
    );
    const blank = { ...row, language: languageOf(row.path)?.id ?? '', code: '', author: {}, ours: {} };
    if (!original || !bare) {
      const detail = original ? 'Its comment cannot be cut without harm to the code.' : 'It has no comment there.';
      trials.push({ ...blank, fate: 'untried', detail });
      continue;
    }
    const { file, symbol } = bare;
    trials.push({
      ...blank,
      language: file.language.id,
      code: excerpt(linesOf(file.text).slice(symbol.range.startLine - 1, symbol.range.endLine), MAX_LINES_SHOWN),
      author: sentencesOf(contentOf(original.symbol, file.language.id)),
      ...(await outcomeOf(parser, bare, report)),
    });
  }
  return { commit, trials } satisfies TriedCommit;
}

/** Among overloads, it is the one whose comment stands on the row's lines. */
async function locate(parser: SourceParser, tree: Tree, { path, symbol: name, doc: [first, last] }: Listed) {
  return (await symbolsIn(parser, tree, path)).find(
    ({ symbol: { qualifiedName, doc } }) =>
      qualifiedName === name && doc !== null && doc.startLine <= last && first <= doc.endLine,
  );
}

async function symbolsIn(parser: SourceParser, tree: Tree, path: string): Promise<Placed[]> {
  const file = await readSource(parser, tree, path, true);
  return file && 'parsed' in file ? file.parsed.symbols.map((symbol) => ({ file, symbol })) : [];
}

async function outcomeOf(
  parser: SourceParser,
  bare: Placed,
  { suggestions, skipped }: SuggestReport,
): Promise<Pick<Trial, 'fate'> & Partial<Trial>> {
  const { file, symbol } = bare;
  const made = suggestions.find(({ path, key }) => path === file.path && key === symbol.key);
  // A dbt model's columns may be described though its own summary was not sure.
  if (made && !made.summary) return { fate: 'unsure' };
  if (made) {
    const ours = { ...sentencesOf(await contentAfter(parser, bare, made)), [SUMMARY]: made.summary };
    return { fate: 'suggested', ours, confidence: made.confidence, reference: made.reference };
  }
  // A skip names no overload, and `already-said` is what an unlisted one gets.
  const skip = skipped.find(
    ({ path, symbol: name, reason }) =>
      path === file.path && (name === null || name === symbol.qualifiedName) && reason !== 'already-said',
  );
  return { fate: skip?.reason ?? 'unreported', detail: skip?.detail };
}

/** The report holds descriptions only as an edit, so they are read back from the file that it would make. */
async function contentAfter(parser: SourceParser, { file, symbol }: Placed, { edit }: Suggestion) {
  if (!edit || (edit.path ?? file.path) !== file.path) return null;
  const parsed = await parser.parse(file.path, applyEdits(file.text, [edit]));
  const documented = 'symbols' in parsed ? parsed.symbols.find(({ key }) => key === symbol.key) : undefined;
  return documented ? contentOf(documented, file.language.id) : null;
}

function sentencesOf(content: DocContent | null): Sentences {
  if (!content) return {};
  const { summary, typeParameters, parameters, returns, yields, throws } = content;
  const sections = { 'type parameter': typeParameters, parameter: parameters, result: returns, yields, throws };
  const described = Object.entries(sections).flatMap(([section, entries]) =>
    entries.map(({ name, type, description }, at): [string, string] => {
      const which = name ?? (section === 'throws' ? type : null) ?? (entries.length > 1 ? at + 1 : '');
      return [`${section} ${which}`.trim(), description];
    }),
  );
  return Object.fromEntries([[SUMMARY, summary], ...described].filter(([, text]) => text));
}
