import { readFileSync } from 'node:fs';
import { diffLines } from 'diff';
import type { Case } from './cases.ts';

type Sample = 'change' | 'alone' | 'rewordings';

/** By sample and key: whether the sentence is false of the new code. Model-labelled. */
const LABELS: Record<Sample, { stale: string[]; true: string[] }> = JSON.parse(
  readFileSync(new URL('./labels.json', import.meta.url), 'utf8'),
);

/** Undefined for one that nobody has read. */
export function isReadAsStale(sample: Sample, key: string): boolean | undefined {
  if (LABELS[sample].stale.includes(key)) return true;
  return LABELS[sample].true.includes(key) ? false : undefined;
}

export const oneLine = (text: string, length = 260) => text.replace(/\s+/g, ' ').trim().slice(0, length);

/** What a change did to some code, or with no old version the code itself, at most `reach` lines from `line`. */
export function codeShown(oldCode: string | null, code: string, line: number, reach: number): string {
  let at = 0;
  const lines = diffLines(oldCode ?? code, code, { ignoreWhitespace: true }).flatMap(({ added, removed, value }) =>
    value
      .replace(/\n$/, '')
      .split('\n')
      .map((text) => ({ text: text.trim(), mark: added ? '+' : removed ? '-' : '', line: removed ? at : at++ })),
  );
  return lines
    .filter((one) => one.text && Math.abs(one.line - line) <= reach)
    .map(({ mark, text }) => (mark ? `${mark}[${oneLine(text, 130)}]` : oneLine(text, 90)))
    .join(' ')
    .slice(0, 200 * reach);
}

/** A case as its reader sees it, without the head's opinion. */
export function shown({ key, exhibit, task, clashes: [{ was, now, token }] }: Case): string {
  return [
    `${key} ${exhibit.commit.slice(0, 8)} ${exhibit.path.split('/').at(-1)} ${was.value} > ${now.value}`,
    `  ${task.parameter ?? task.part}: ${oneLine(task.sentence)}`,
    `  ${codeShown(task.oldCode, task.code, token.line, 3)}`,
  ].join('\n');
}
