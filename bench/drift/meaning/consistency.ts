import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readComment } from '../../../src/comments/index.ts';
import { languageById } from '../../../src/languages/index.ts';
import { readHeads } from '../../../src/review/stale/meaning/rules/head.ts';
import { judge } from '../../../src/review/stale/meaning/rules/judge.ts';
import { fromLines } from '../../../training/corpus/read.ts';
import { likelihoodOf } from './backbone.ts';
import { areaUnderCurve } from './fit.ts';
import { drawn } from './manifest.ts';

interface Row {
  id: string;
  language: 'java' | 'solidity';
  code: string;
  summary: string;
  inconsistent: boolean;
}

/** The rows are fragments that do not parse, so their comments and headings are taken out by pattern. */
const NOT_CODE = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|^===.*/gm;

/** Scores the head for lone code on every row of each set, and beside the untuned backbone on `size` drawn by seed. */
export async function consistency(folder: string, size: number) {
  const heads = readHeads();
  const unbounded = { ...heads, alone: { ...heads.alone, threshold: 0 } };
  const table: Record<string, object> = {};
  for (const name of ['coherence', 'smartcomment']) {
    const given = fromLines<Row>(gunzipSync(readFileSync(join(folder, `${name}.jsonl.gz`))));
    const rows = given.map(({ id, language, code: written, summary, inconsistent }) => {
      const code = written.replace(NOT_CODE, '$1');
      const framed = summary.trimStart().startsWith('/*') ? summary.trim() : `/** ${summary} */`;
      const { content } = readComment(framed, languageById(language).styles);
      const parts = [
        { part: 'description' as const, sentence: content.summary },
        ...content.returns.map(({ description }) => ({ part: 'result' as const, sentence: description })),
      ];
      const tasks = parts.map((part) => ({ ...part, language, oldCode: null, code, parameter: null }));
      const score = Math.max(...judge({ tasks }, unbounded).map((one) => one?.confidence ?? 0));
      return { id, code, sentence: content.summary || summary, score, isStale: inconsistent };
    });
    const sample = drawn(rows, size, ({ id }) => id);
    const untuned = [];
    for (const { sentence, code, isStale } of sample)
      untuned.push({ score: -(await likelihoodOf(sentence, code)), isStale });
    const flagged = rows.filter(({ score }) => score >= heads.alone.threshold);
    table[name] = {
      rows: rows.length,
      inconsistent: rows.filter(({ isStale }) => isStale).length,
      flagged: flagged.length,
      rightly: flagged.filter(({ isStale }) => isStale).length,
      area: areaUnderCurve(rows),
      sample: sample.length,
      sampleArea: areaUnderCurve(sample),
      backboneArea: areaUnderCurve(untuned),
    };
  }
  return table;
}
