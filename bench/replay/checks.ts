import { applyPatch, parsePatch } from 'diff';
import { parseDocument } from 'yaml';
import { markerOf } from '../../src/github/index.ts';
import type { SourceParser } from '../../src/languages/index.ts';
import { groupBy } from '../../src/review/index.ts';
import { applySuggestions, fencedBlocks } from '../../test/github-stand-in/apply-suggestions.ts';
import type { PullRequest, Review } from '../../test/github-stand-in/pull-request.ts';
import type { Fault } from './record.ts';

/** The ids of the suggestions that a review holds. */
export function idsIn({ body }: Review): string[] {
  const marker = markerOf(body);
  return marker?.kind === 'review' ? marker.said.map(({ id }) => id) : [];
}

/** Suggestions that the reviews of one pull request make twice, under one id or in the same words at one place. */
export function repeats(reviews: Review[]): Fault[] {
  const said = reviews.flatMap((review) => [
    ...idsIn(review),
    ...review.comments.map(({ path, line, body }) => `${path}:${line} ${body.slice(body.indexOf('\n') + 1)}`),
  ]);
  return [...groupBy(said, String)].flatMap(([detail, { length }]) => (length > 1 ? { kind: 'repeated', detail } : []));
}

/** Applies what was posted, as a maintainer would: a file's blocks in one batch, and each patch alone. */
export async function faultsInApplying(parser: SourceParser, pull: PullRequest, review: Review): Promise<Fault[]> {
  const blocks = review.comments.filter(({ body }) => fencedBlocks(body, 'suggestion').length > 0);
  const batches = [...groupBy(blocks, ({ path }) => path)].map(([path, comments]) => {
    const diff = pull.files().find(({ filename }) => filename === path)?.patch ?? '';
    return { path, isNew: false, apply: (text: string) => applySuggestions(text, diff, comments) };
  });
  const patches = [review, ...review.comments]
    .flatMap(({ body }) => fencedBlocks(body, 'diff'))
    .flatMap((text) => parsePatch(text))
    .map((patch) => ({
      path: patch.newFileName?.replace(/^b\//, '') ?? '',
      isNew: patch.oldFileName === '/dev/null',
      apply: (text: string) => applyPatch(text, patch),
    }));

  const faults: Fault[] = [];
  for (const { path, isNew, apply } of [...batches, ...patches]) {
    const before = isNew ? '' : pull.read(path);
    const after = await Promise.resolve(before)
      .then(apply)
      .catch(() => false as const);
    if (after === false || after === before) faults.push({ kind: 'unappliable', detail: path });
    else if ((await codeOf(parser, path, after)) !== (await codeOf(parser, path, before))) {
      faults.push({ kind: 'broken', detail: path });
    }
  }
  return faults;
}

/** A file's lines without documentation. It shares the parser with the product's proof, but not the method. */
export async function codeOf(parser: SourceParser, path: string, source: string): Promise<string> {
  const text = source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  if (/\.ya?ml$/i.test(path)) {
    const document = parseDocument(text, { version: '1.1', uniqueKeys: false });
    return document.errors.length > 0
      ? text
      : (JSON.stringify(undescribed(document.toJS({ maxAliasCount: -1 }))) ?? '');
  }
  const parsed = await parser.parse(path, text);
  if ('skipped' in parsed) return text;
  const { comments, symbols } = parsed;
  const code = [...comments, null]
    .map((next, index) => text.slice(comments[index - 1]?.end ?? 0, next?.start))
    .join('');
  const errors = symbols.filter(({ traits }) => traits.includes('syntax-error')).length;
  return [errors, ...code.split('\n').flatMap((line) => line.trimEnd() || [])].join('\n');
}

/** dbt properties without their descriptions, nor the entries and files that hold nothing else. */
function undescribed(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, key === 'description' ? undefined : undescribed(inner)] as const)
    .filter(([, inner]) => inner !== undefined);
  if (entries.every(([key]) => key === 'name' || key === 'version')) return undefined;
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}
