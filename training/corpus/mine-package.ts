import { download } from '../../bench/languages/registries.ts';
import { UserError } from '../../src/errors.ts';
import type { Tree } from '../../src/git/index.ts';
import type { SourceParser } from '../../src/languages/index.ts';
import { contentOf } from '../../src/memory/index.ts';
import { readSource, type SourceFile } from '../../src/review/change/read-files.ts';
import { type Print, Seen } from '../../src/tuning/pairs/duplicates.ts';
import { type Pair, pairOf } from '../../src/tuning/pairs/pairs.ts';
import { isRestrictedFile, statedLicences } from './licences.ts';
import type { Package, Project } from './manifest.ts';
import { digestOfPackage, FolderTree, ownSources } from './package-files.ts';

/** One huge file must not be all that is learnt of a project. */
const MAX_ROWS_A_FILE = 200;
/** A project with few comments is given up after this many characters. */
const MAX_PARSED = 5_000_000;

/** How many comments were dropped, by reason. */
export type Dropped = Record<string, number>;

export interface Mined {
  pairs: Pair[];
  dropped: Dropped;
}

export function tally(dropped: Dropped, reason: string, count = 1): void {
  dropped[reason] = (dropped[reason] ?? 0) + count;
}

/** Reads whole files, in a seeded order, until the project's cap is met. */
export async function mineProject(parser: SourceParser, project: Project): Promise<Mined> {
  const mined: Mined = { pairs: [], dropped: {} };
  const seen = new Seen();
  let parsed = 0;
  for await (const file of sourceFiles(parser, project)) {
    const limit = mined.pairs.length + MAX_ROWS_A_FILE;
    const isUsable = project.split !== 'train' || !isRestrictedFile(file.text);
    for (const symbol of file.parsed.symbols) {
      const pair = pairOf(project.repo, file, symbol);
      if (pair === null) continue;
      if (!isUsable) tally(mined.dropped, 'restricted-file');
      else if (typeof pair === 'string') tally(mined.dropped, pair);
      else if (seen.repeats(pair)) tally(mined.dropped, 'duplicate-in-project');
      else {
        seen.add(pair);
        if (mined.pairs.push(pair) === limit) break;
      }
    }
    parsed += file.text.length;
    if (mined.pairs.length >= project.cap || parsed > MAX_PARSED) break;
  }
  return mined;
}

/** Every symbol of a much-copied package, documented or not. */
export async function mineOriginal(parser: SourceParser, original: Package): Promise<Print[]> {
  const prints: Print[] = [];
  for await (const { parsed } of sourceFiles(parser, original)) {
    for (const symbol of parsed.symbols) {
      const summary = contentOf(symbol, parsed.language)?.summary ?? '';
      prints.push({ row: { repo: original.repo, code: symbol.code, summary }, sketch: symbol.sketch });
    }
  }
  return prints;
}

async function* sourceFiles(parser: SourceParser, entry: Package): AsyncGenerator<SourceFile> {
  const tree = new FolderTree('path' in entry.source ? entry.source.path : await download(entry.source));
  const paths = await ownSources(tree, entry);
  await verify(tree, entry, paths);
  for (const path of paths) {
    const file = await readSource(parser, tree, path, false);
    if (file && !('reason' in file) && file.parsed.language === entry.language) yield file;
  }
}

async function verify(tree: Tree, entry: Package, sources: string[]): Promise<void> {
  const digest = await digestOfPackage(tree, entry);
  if (digest !== entry.digest) {
    throw new UserError(`Its files have the digest ${digest}.`, 'If that change is expected, put it in the manifest.');
  }
  const stated = await statedLicences(tree, sources);
  if (stated.length > 0 ? !stated.includes(entry.licence) : !entry.licenceFrom) {
    throw new UserError(
      `It states ${stated.join(' or ') || 'no licence'}, not ${entry.licence}.`,
      'Correct the manifest.',
    );
  }
}
