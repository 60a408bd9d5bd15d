import { posix } from 'node:path';
import { shortened } from '../../change/differences/excerpts.ts';
import type { SummaryReport } from '../report.ts';
import type { Line } from './line.ts';

/** What each new statement does, with what its author or a model says of the thing that it creates. */
export function schemaLines({ schema, symbols }: SummaryReport): Line[] {
  const declared = new Map(symbols.map((entry) => [`${entry.path} ${entry.range.startLine}`, entry]));
  // Routines and views are often edited by dropping them and creating them again.
  const isRedone = (at: number) => {
    const [drop, next] = [schema[at], schema[at + 1]];
    return (
      drop?.path === next?.path &&
      /^Drops (?!table)/.test(drop?.text ?? '') &&
      next?.text === drop?.text.replace('Drops', 'Creates')
    );
  };
  return schema.flatMap(({ path, line, text }, at): Line[] => {
    if (isRedone(at)) return [];
    const { summary, source, change } = declared.get(`${path} ${line}`) ?? {};
    const words = isRedone(at - 1) ? text.replace('Creates', 'Drops and recreates') : text;
    const said =
      summary && change === 'added' ? [': ', { words: shortened(summary, 220), isModel: source === 'model' }] : [];
    return [[{ words }, ' in ', { code: posix.basename(path), at: { path, line } }, ...said]];
  });
}
