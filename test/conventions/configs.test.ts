import { expect, it } from 'vitest';
import { languageOf } from '../../src/languages/index.ts';
import { learn } from './learn.ts';

async function conventionOf(path: string, configs: Record<string, string>) {
  const { format, mood } = (await learn(configs)).for(path, languageOf(path)?.id ?? '');
  return { ...format, mood };
}

const WIDE = { width: 97 };

it.each<[config: string, text: string, path: string, expected: object]>([
  ['pyproject.toml', '[tool.black]\nline-length = 97', 'a.py', WIDE],
  ['pyproject.toml', '[tool.ruff]\nline-length = 120\n[tool.ruff.lint.pycodestyle]\nmax-doc-length = 97', 'a.py', WIDE],
  [
    'pyproject.toml',
    '[tool.pydoclint]\nstyle = "numpy"\narg-type-hints-in-docstring = false',
    'a.py',
    { style: 'numpy', types: false },
  ],
  ['ruff.toml', '[lint]\nselect = ["D"]\nignore = ["D212"]', 'a.py', { textOnOpeningLine: false }],
  [
    'setup.cfg',
    '[flake8]\nmax-line-length = 97 # wide\ndocstring-convention = numpy',
    'a.py',
    { ...WIDE, style: 'numpy' },
  ],
  ['tox.ini', '[flake8]\nmax_line_length: 97', 'a.py', WIDE],
  ['.pydocstyle', '[pydocstyle]\nconvention = numpy', 'a.py', { style: 'numpy', textOnOpeningLine: true }],
  ['.editorconfig', '[*]\nmax_line_length = 60\n[*.{go,kt}]\nmax_line_length = 97', 'src/a.kt', WIDE],
  ['.editorconfig', '[*]\nmax_line_length = 60\n[*.go]\nmax_line_length = off', 'a.go', { width: 80 }],
  ['.prettierrc', 'printWidth: 97', 'a.ts', WIDE],
  ['.prettierrc.json', '{"overrides": [{"files": "*.sol", "options": {"printWidth": 97}}]}', 'c/a.sol', WIDE],
  ['package.json', '{"prettier": {"printWidth": 97}}', 'a.js', WIDE],
  [
    'biome.jsonc',
    '{\n\t// wide\n\t"$schema": "https://a/*", /* b */\n\t"formatter": {"lineWidth": 97,},\n}',
    'a.js',
    WIDE,
  ],
  ['.eslintrc.yml', 'extends: [plugin:jsdoc/recommended-typescript]', 'a.ts', { style: 'jsdoc', types: false }],
  [
    '.eslintrc.json',
    '{"rules": {"max-len": [2, {"code": 97}], "jsdoc/require-hyphen-before-param-description": [1, "never"]}}',
    'a.js',
    { ...WIDE, hyphen: false },
  ],
  ['rustfmt.toml', 'max_width = 97', 'a.rs', WIDE],
  ['.clang-format', '---\nLanguage: Cpp\nColumnLimit: 97\n---\nLanguage: Java\nColumnLimit: 60', 'a.cpp', WIDE],
  ['docs/Doxyfile', 'JAVADOC_AUTOBRIEF = YES', 'src/a.c', { summaryTag: '' }],
  ['.rubocop.yml', 'A:\n  Exclude: [!ruby/regexp /a/]\nLayout/LineLength:\n  Max: 97', 'a.rb', WIDE],
  ['foundry.toml', '[fmt]\nline_length = 97\ndocs_style = "block"', 'a.sol', { ...WIDE, opener: '/**' }],
  ['.solhint.json', '{"rules": {"max-line-length": ["error", 97]}}', 'a.sol', WIDE],
  [
    'config/checkstyle/checkstyle.xml',
    '<module name="LineLength">\n<property name="max" value="97"/></module>',
    'src/A.java',
    WIDE,
  ],
  ['.sqlfluff', '[sqlfluff]\nmax_line_length = 97', 'a.sql', WIDE],
])('reads %s: %j', async (config, text, path, expected) => {
  expect(await conventionOf(path, { [config]: text })).toMatchObject(expected);
  expect(await conventionOf(path, { [config]: `\ufeff${text.replaceAll('\n', '\r\n')}` })).toMatchObject(expected);
});

it.each([
  ['tsdoc.json', '{}', 'a.ts', '/** @param {number} a One. */\nexport function f(a) {}', 'tsdoc'],
  ['.yardopts', '--private', 'a.rb', '# Adds +a+.\ndef f(a)\nend', 'yard'],
])('lets %s outrank the comments', async (config, text, path, source, style) => {
  expect((await conventionOf(path, { [path]: source })).style).not.toBe(style);
  expect((await conventionOf(path, { [path]: source, [config]: text })).style).toBe(style);
});

it('demands the imperative only where D401 is on', async () => {
  const source = { 'a.py': 'def f():\n    """Loads the rows."""\n' };
  const moodWith = async (lint: string) =>
    (await conventionOf('a.py', { ...source, 'ruff.toml': `[lint]\n${lint}` })).mood;
  expect(await moodWith('select = ["D"]')).toBe('imperative');
  expect(await moodWith('select = ["D"]\nignore = ["D401"]')).toBe('descriptive');
  expect(await moodWith('select = ["ALL"]\npydocstyle.convention = "google"')).toBe('descriptive');
  expect(await moodWith('select = ["DTZ"]')).toBe('descriptive');
});

it('takes the nearest config, for its own language only', async () => {
  const configs = { 'ruff.toml': 'line-length = 97', 'lib/ruff.toml': 'line-length = 60' };
  expect(await conventionOf('lib/deep/a.py', configs)).toMatchObject({ width: 60 });
  expect(await conventionOf('library/a.py', configs)).toMatchObject(WIDE);
  expect(await conventionOf('a.go', configs)).toMatchObject({ width: 80 });
});

it.each(['line-length = = 60', 'line-length = 1', 'line-length = "wide"'])(
  'ignores a config that says %j',
  async (text) => {
    expect(await conventionOf('lib/a.py', { 'ruff.toml': 'line-length = 97', 'lib/ruff.toml': text })).toMatchObject(
      WIDE,
    );
  },
);
