import { expect, test } from 'vitest';
import { mean } from '../../src/eval/statistics.ts';
import { probabilityOf } from '../../src/review/verify/logistic.ts';
import { fitWithoutProbes, fitWithProbes } from '../../training/discriminator/fit.ts';
import { dot } from '../../training/discriminator/regression.ts';
import type { Row } from '../../training/discriminator/rows.ts';
import { idOf, sheetOf } from '../../training/discriminator/sheet.ts';
import type { Sample, Sentence } from '../../training/discriminator/store.ts';

/** Rows of twelve projects, half of them worth taking. `signal` is how far the label moves the state's first value. */
function rowsWith(signal: number, width: number): Row[] {
  let seed = 7;
  const noise = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  return Array.from({ length: 360 }, (_, at) => {
    const isGood = noise() > 0;
    const state = Array.from({ length: width }, (_, index) => 50 + noise() + (index === 0 && isGood ? signal : 0));
    return {
      sample: { id: `${at}`, repo: `owner/${at % 12}` } as Sample,
      sentence: { state, field: at % 5 === 0 ? { kind: 'returns' } : null } as Sentence,
      label: isGood ? 'take' : 'false',
      features: { length: noise(), likelihood: noise() + (isGood ? signal / 4 : 0) },
    };
  });
}

function gap(scored: { label: string; confidence: number }[]) {
  const of = (name: string) => mean(scored.filter(({ label }) => label === name).map(({ confidence }) => confidence));
  return of('take') - of('false');
}

test('the shipped weights give raw states the confidence that the fit measured', () => {
  const { weights, scored } = fitWithProbes(rowsWith(1, 6));
  const shipped = scored.map(({ sentence, features, label }) => {
    const probes = Object.entries(weights.probes).map(([name, direction]) => [
      name,
      dot(sentence.state ?? [], direction),
    ]);
    const seen = { ...features, ...Object.fromEntries(probes) };
    return { label, confidence: probabilityOf(seen, sentence.field ? weights.field : weights.summary) };
  });
  expect(gap(scored)).toBeGreaterThan(0.7);
  expect(gap(shipped)).toBeCloseTo(gap(scored), 1);
});

test('finds nothing in noise, though the states are wide enough to learn by heart', () => {
  expect(Math.abs(gap(fitWithProbes(rowsWith(0, 400)).scored))).toBeLessThan(0.05);
});

test('a fit for a model without log-probabilities does not use them', () => {
  const rows = rowsWith(2, 1);
  expect(gap(fitWithoutProbes(rows).scored)).toBeGreaterThan(0.08);
  expect(Object.keys(fitWithoutProbes(rows, ['likelihood']).weights.summary.features)).toEqual(['length']);
});

test('a sheet holds each unlabelled sentence once, and not its writer', () => {
  const subject = { name: 'total', path: 'a.py', language: 'python', code: 'def total(): ...' };
  const sample = { id: 'a', repo: 'owner/a', draft: { subject } } as Sample;
  const sentences = [
    ['own', 'Adds up.'],
    ['author', 'Adds up.'],
    ['flipped', 'Takes away.'],
  ].map(([origin, text]) => ({ origin, text, complete: true, field: null })) as [Sentence, Sentence, Sentence];
  const sheet = sheetOf([{ sample, sentences }], new Map([[idOf(sample, sentences[2]), 'false']]));
  expect(sheet.match(/^- \w{8} .*/gm)).toEqual([`- ${idOf(sample, sentences[0])} (summary): Adds up.`]);
  expect(sheet).not.toMatch(/\b(?:own|author)\b/);
});
