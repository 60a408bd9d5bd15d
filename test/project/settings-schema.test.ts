import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';

const published = JSON.parse(readFileSync('docwren.schema.json', 'utf8'));

test('the published schema is current; `npm run schema` renews it', () => {
  const printed = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/settings-schema.ts'], {
    encoding: 'utf8',
  });
  expect(published).toEqual(JSON.parse(printed));
});

test('it accepts good settings and refuses bad ones', () => {
  const isValid = new Ajv().compile(published);
  expect(isValid({ styles: { python: 'numpy' }, overrides: [{ paths: ['db'], width: 80 }] })).toBe(true);
  expect([{ style: {} }, { styles: { python: 'godoc' } }, { overrides: [{}] }].map((bad) => isValid(bad))).toEqual([
    false,
    false,
    false,
  ]);
});

test('every setting is in the manual', () => {
  const manual = readFileSync('docs/settings.md', 'utf8');
  expect(Object.keys(published.properties).filter((key) => !manual.includes(`| \`${key}\``))).toEqual([]);
});
