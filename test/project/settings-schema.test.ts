import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { defaultSettings } from '../../src/config/defaults.ts';
import { parseSettings } from '../../src/config/parse.ts';

const published = JSON.parse(readFileSync('docwren.schema.json', 'utf8'));

test('it accepts good settings and refuses bad ones', () => {
  const isValid = new Ajv().compile(published);
  expect(isValid({ styles: { python: 'numpy' }, overrides: [{ paths: ['db'], width: 80 }] })).toBe(true);
  expect([{ style: {} }, { styles: { python: 'godoc' } }, { overrides: [{}] }].map((bad) => isValid(bad))).toEqual([
    false,
    false,
    false,
  ]);
});

test('no file gives the settings of an empty one', () => {
  expect(defaultSettings()).toStrictEqual(parseSettings('', {}));
});
