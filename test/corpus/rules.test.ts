import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../../src/languages/index.ts';
import { Seen } from '../../src/tuning/pairs/duplicates.ts';
import { junkIn } from '../../src/tuning/pairs/junk.ts';
import { qualityOf } from '../../src/tuning/pairs/quality.ts';
import { isRestrictedFile, statedLicences } from '../../training/corpus/licences.ts';
import { readManifest } from '../../training/corpus/manifest.ts';
import { FolderTree } from '../../training/corpus/package-files.ts';
import { SPLITS } from '../../training/corpus/row.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';

describe('junk', () => {
  it.each([
    ['Copyright 2020 The Authors.', 'licence'],
    ['TODO: make this faster.', 'todo'],
    ['Auto-generated method stub.', 'generated'],
    ['See the parent class.', 'inherited'],
    ['Close implements io.Closer.', 'inherited'],
    ['Deprecated: use the other one.', 'status'],
    ['Used by the builder to find a tween.', 'callers'],
    ['Parses a date as in https://example.com/dates.', 'link'],
    ['Returns the <b>first item.', 'markup'],
    ['Copies %%value%% deeply.', 'markup'],
    ['return items.size();', 'code'],
    ['Accepts one of these:', 'fragment'],
    ['Gibt die Summe der Preise zurück.', 'not-english'],
    ['Returns `a == b` for each pair of items.', null],
    ['Writes the rows (if any) to a file.', null],
    ['Returns the private key.', null],
  ])('%s is %s', (text, junk) => expect(junkIn(text)).toBe(junk));
});

it('ranks a sentence that the code bears out above a label, chatter and outside knowledge', () => {
  const code = 'def total(items):\n    return sum(item.price for item in items if item.in_stock)';
  const of = (summary: string) =>
    qualityOf({ summary, language: 'python', path: null, name: 'total', kind: null, code, register: 'statement' });
  const worse = [
    'total of items',
    'We sum the prices of items here because you need it.',
    'Compute the figure that auditors reconcile against quarterly ledgers before filing.',
  ];
  for (const summary of worse)
    expect(of(summary)).toBeLessThan(of('Sum the prices of the items that are in stock.') / 1.5);
});

it('finds near copies exactly where comparing every two would', () => {
  const sketch = fc.subarray([...Array(30).keys()], { minLength: 22 });
  const print = (repo: string, runs: number[]) => ({ row: { repo, code: repo, summary: repo }, sketch: runs });
  const agrees = (one: number[], other: number[]) => {
    const seen = new Seen();
    seen.add(print('a', one));
    const shared = one.filter((run) => other.includes(run)).length;
    return seen.hasElsewhere(print('b', other)) === shared >= 0.8 * new Set([...one, ...other]).size;
  };
  fc.assert(fc.property(sketch, sketch, agrees), { seed: 5, numRuns: 500 });
});

describe('licences', () => {
  it.each([
    [{ 'package.json': '{"license": "BUSL-1.1"}', LICENSE: 'MIT License' }, ['BUSL-1.1']],
    [{ 'Cargo.toml': 'license = "MIT OR Apache-2.0"' }, ['Apache-2.0', 'MIT']],
    [{ COPYING: 'GNU Lesser General Public License', 'lib/other/LICENSE': 'MIT License' }, ['LGPL']],
    [{ 'a.kt': '/*\n * Licensed under the Apache License,\n * Version 2.0\n */' }, ['Apache-2.0']],
    [{ 'a.kt': 'fun main() {}' }, []],
  ])('reads %o', async (files, licences) => {
    const root = temporaryFolder();
    writeFiles(root, files);
    expect(await statedLicences(new FolderTree(root), ['a.kt'])).toEqual(licences);
  });

  it.each([
    ['// SPDX-License-Identifier: MIT', false],
    ['// SPDX-License-Identifier: GPL-2.0 OR MIT', false],
    ['// SPDX-License-Identifier: (MIT AND GPL-2.0)', true],
    ['// SPDX-License-Identifier: UNLICENSED', true],
    ['# under the terms of the GNU\n# General Public License', true],
    ['import os', false],
  ])('%j is restricted: %s', (header, restricted) => expect(isRestrictedFile(header)).toBe(restricted));
});

it('lists at least 150 projects, with every language in every split', async () => {
  const { projects } = await readManifest('training/corpus/manifest.yaml');
  expect(projects.length).toBeGreaterThanOrEqual(150);
  expect(new Set(projects.map(({ language, split }) => `${language} ${split}`)).size).toBe(
    LANGUAGES.length * SPLITS.length,
  );
});
