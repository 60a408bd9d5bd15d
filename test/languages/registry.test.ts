import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rolesByPath } from '../../src/languages/file-role.ts';
import { LANGUAGES, languageById, languageOf } from '../../src/languages/index.ts';
import { SAMPLES } from './samples.ts';
import { parse } from './support.ts';

const ROOT = new URL('../../src/languages/', import.meta.url);
const WITH_GRAMMARS = LANGUAGES.filter(({ grammars }) => grammars.length > 0);

describe('the list of languages', () => {
  it('has every folder, and nothing else', () => {
    const folders = readdirSync(ROOT, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    expect(LANGUAGES.map(({ id }) => id).sort()).toEqual(
      folders.map(({ name }) => name).filter((name) => name !== 'engine'),
    );
  });

  it.each(LANGUAGES)('finds $id by its id and its extensions, in any case', (language) => {
    expect(languageById(language.id)).toBe(language);
    expect(language.styles).not.toEqual([]);
    for (const extension of language.extensions) expect(languageOf(`a.b/c${extension.toUpperCase()}`)).toBe(language);
  });

  it('knows no other file', () => {
    expect(['a.md', 'py', 'a.py/README', '.py'].map(languageOf)).toEqual([null, null, null, null]);
  });

  it.each(WITH_GRAMMARS)('holds $id to the one shape', async ({ id, name, grammars }) => {
    for (const file of ['index.ts', 'rules.ts']) expect(existsSync(new URL(`${id}/${file}`, ROOT))).toBe(true);
    const captures = readFileSync(new URL(`${id}/symbols.scm`, ROOT), 'utf8').match(/@[\w.]+/g) ?? [];
    const kinds =
      readFileSync(new URL('symbol.ts', ROOT), 'utf8')
        .match(/type SymbolKind[^;]*/)?.[0]
        ?.match(/(?<=')\w+(?=')/g) ?? [];
    const known = ['@scope', '@value', ...kinds.map((kind) => `@definition.${kind}`)];
    expect(captures.filter((capture) => !known.includes(capture))).toEqual([]);
    for (const grammar of grammars) expect(grammar.package).toMatch(/@\d+\.\d+\.\d+$/);
    const sampled = await Promise.all(SAMPLES.map(async ({ path, text }) => (await parse(path, text)).language));
    expect(sampled).toContain(id);
    expect(readFileSync(new URL('../../docs/languages.md', ROOT), 'utf8')).toContain(`| ${name} |`);
  });

  it.each([
    ['pkg/tests/util.py', 'pkg/contest.py'],
    ['src/a.test.ts', 'src/latest.ts'],
    ['a_test.go', 'testing/a.go'],
    ['src/test/java/A.java', 'src/main/java/Contest.java'],
    ['contracts/mocks/A.sol', 'contracts/A.sol'],
    ['spec/a_spec.rb', 'lib/inspect.rb'],
  ])('takes %s for a test, and not %s', async (test, other) => {
    const roles = await rolesByPath({ attributes: async () => new Map() }, [test, other]);
    expect([...roles.values()]).toEqual(['test', null]);
  });
});
