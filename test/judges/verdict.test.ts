import { expect, test } from 'vitest';
import { compare } from '../../bench/languages/verdict.ts';

test('an error is forgiven only as often as the original had it', () => {
  const original = { code: {}, errors: ['a', 'b'], documented: [] };
  expect(compare(original, { ...original, errors: ['a', 'a', 'c'] }).errors).toEqual(['a', 'c']);
});

test('code that differs, vanishes or appears counts as changed', () => {
  const original = { code: { same: '1', differs: '1', vanishes: '1' }, errors: [], documented: [] };
  const edited = { ...original, code: { same: '1', differs: '2', appears: '1' } };
  expect(compare(original, edited).changed).toEqual(['differs', 'vanishes', 'appears']);
});
