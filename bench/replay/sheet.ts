import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { UserError } from '../../src/errors.ts';
import { code, fenced } from '../../src/github/markdown.ts';
import type { Replayed, Row } from './record.ts';

export const MAX_LINES_SHOWN = 90;

export const LABELS = {
  take: 'True and useful. You would apply it as it is.',
  edit: 'True and useful, but you would first change a few words or the layout.',
  useless: 'Not false, but you would dismiss it: vague, only the name again, or not wanted on this symbol.',
  false:
    'Any part of it says what the code does not do. For a stale comment: it was not stale, or the repair is wrong.',
} as const;

export type Label = keyof typeof LABELS;

/** Whether the confidence alone kept it back, or would have at another threshold. */
export function hangsOnThreshold({ fate, written }: Row): boolean {
  return !!written && (fate === 'posted' || fate === 'unsure');
}

/** All that was posted, and what was declined at a confidence of `from` or more. It shows no confidence. */
export function sheetOf(results: Replayed[], from: number): string {
  const items = results
    .flatMap(({ repo, rows }) => rows.map((row) => ({ repo, row })))
    .filter(({ row }) => row.fate === 'posted' || (hangsOnThreshold(row) && (row.written?.confidence ?? 0) >= from))
    .sort((a, b) => `${a.repo} ${a.row.id}`.localeCompare(`${b.repo} ${b.row.id}`));
  return [
    '# Suggestions to label',
    "A bot made these on pull requests. Judge each against its code, as that project's maintainer would. Where the " +
      "author's own comment is shown, the bot did not see it, and need not match it.",
    legendOf(LABELS),
    'Write `labels.yaml` beside this file, with one line for each heading: `ID: LABEL # why`.',
    ...items.flatMap(({ repo, row }) => itemOf(repo, row)),
    '',
  ].join('\n\n');
}

export function legendOf(meanings: Record<string, string>): string {
  return Object.entries(meanings)
    .map(([label, meaning]) => `- \`${label}\`: ${meaning}`)
    .join('\n');
}

/** The first lines, each of which has its ending, and a count of the rest. */
export function excerpt(lines: string[], most = MAX_LINES_SHOWN): string {
  const left = lines.length - most;
  return lines.slice(0, most).join('') + (left > 0 ? `… and ${left} more lines\n` : '');
}

function itemOf(repo: string, { id, path, symbol, reason, detail, cause, patch, written, author, ...row }: Row) {
  const part = (title: string, text: string | undefined, info = '') =>
    text ? [title, fenced(info, text.trimEnd().split(/\r?\n/))] : [];
  return [
    `## ${id}`,
    ...part(`${repo}, ${code(path)}, ${code(symbol)}:`, row.code),
    ...part('The bot says that a comment no longer holds:', reason === 'stale' ? detail : undefined),
    ...part('After this change:', cause, 'diff'),
    ...(patch ? part('It suggests:', patch, 'diff') : part('It suggests the summary:', written?.summary)),
    ...part('The author wrote:', author?.text),
  ];
}

export function readLabels(file: string): Map<string, Label> {
  return readLabelsAmong(LABELS, file);
}

export function readLabelsAmong<Name extends string>(meanings: Record<Name, string>, file: string): Map<string, Name> {
  // Under this schema, `false` and an id of digits stay text.
  const text = existsSync(file) ? parse(readFileSync(file, 'utf8'), { schema: 'failsafe' }) : {};
  const labels = z.record(z.string(), z.enum(Object.keys(meanings) as Name[])).safeParse(text ?? {});
  if (labels.success) return new Map(Object.entries(labels.data));
  const [issue] = labels.error.issues;
  throw new UserError(`${file}: "${issue?.path}": ${issue?.message}.`, 'Write each line as `ID: LABEL`.');
}
