import { parse as parseToml } from 'smol-toml';
import { dig, parseIni, stringsOf, truth } from './data.ts';
import { type ConfigReader, type Demand, type Rule, rule, type StatedValues, width } from './rule.ts';

const python = (values: StatedValues) => rule(['python'], values);

/** These tools take an option with hyphens or with underscores. */
const option = (table: unknown, name: string) => dig(table, name) ?? dig(table, name.replaceAll('-', '_'));

const styleOf = (name: unknown) =>
  (['google', 'numpy', 'sphinx'] as const).find((id) => id === String(name).toLowerCase());

function codes(table: unknown, ...names: string[]): string[] {
  return names.flatMap((name) => stringsOf(option(table, name))).flatMap((list) => list.match(/\w+/g) ?? []);
}

/** What pydocstyle's rules demand. The `pep257` convention names no style: projects with Sphinx fields use it too. */
function docstringRules(table: unknown, convention: unknown, selectedAnyway: string[] = []): Rule {
  const selected = [...codes(table, 'select', 'extend-select', 'add-select'), ...selectedAnyway];
  const ignored = codes(table, 'ignore', 'extend-ignore', 'add-ignore');
  const covers = (code: string) => (prefix: string) => prefix === 'ALL' || code.startsWith(prefix);
  const isOn = (code: string, byConvention: boolean) =>
    !ignored.some(covers(code)) && (selected.includes(code) || (byConvention && selected.some(covers(code))));
  const isFirstLine = isOn('D212', convention === 'google' || (convention === undefined && !selectedAnyway.length));
  const isSecondLine = isOn('D213', convention === undefined && !selectedAnyway.length);
  // Ruff's DOC rules are in preview, where only their own prefix turns them on.
  const demand = (code: string) =>
    isOn(
      code,
      selected.some((one) => /^DOC/.test(one) && code.startsWith(one)),
    )
      ? 'always'
      : undefined;
  return python({
    parameters: isOn('D417', convention === 'google') ? 'listed' : undefined,
    returns: demand('DOC201'),
    throws: demand('DOC501'),
    style: styleOf(convention),
    mood: isOn('D401', convention !== 'google') ? 'imperative' : undefined,
    textOnOpeningLine: isFirstLine === isSecondLine ? undefined : isFirstLine,
    opener: isOn('D300', true) ? '"""' : undefined,
  });
}

function whole(demand: Demand): StatedValues {
  return { wholeDocstrings: true, parameters: demand, returns: demand, throws: demand };
}

function pydoclint(table: unknown): Rule {
  const style = styleOf(option(table, 'style'));
  const types = truth(option(table, 'arg-type-hints-in-docstring'));
  const demand = truth(option(table, 'skip-checking-short-docstrings')) === false ? 'always' : 'listed';
  const throws = truth(option(table, 'skip-checking-raises')) ? 'never' : demand;
  return python(style ? { style, types: types ?? true, ...whole(demand), throws } : { types });
}

function pydocstyle(table: unknown): Rule {
  return table ? docstringRules(table, option(table, 'convention'), option(table, 'select') ? [] : ['D']) : python({});
}

function flake8(table: unknown): Rule[] {
  const convention = option(table, 'docstring-convention');
  const darglint = styleOf(option(table, 'docstring-style'));
  const isStrict = (option(table, 'strictness') ?? 'full') === 'full';
  return [
    python({ width: width(option(table, 'max-doc-length') ?? option(table, 'max-line-length')) }),
    docstringRules(table, convention, convention ? ['D'] : []),
    python(darglint ? { style: darglint, ...whole(isStrict ? 'always' : 'listed') } : {}),
    pydoclint(table),
  ];
}

function ruff(table: unknown): Rule[] {
  const lint = dig(table, 'lint') ?? table;
  const docLength = dig(lint, 'pycodestyle', 'max-doc-length');
  return [
    python({ width: width(docLength ?? dig(table, 'line-length')) }),
    docstringRules(lint, dig(lint, 'pydocstyle', 'convention')),
  ];
}

export const readRuff: ConfigReader = (text) => ruff(parseToml(text));

export const readPyproject: ConfigReader = (text) => {
  const tool = dig(parseToml(text), 'tool');
  return [
    python({ width: width(option(dig(tool, 'black'), 'line-length')) }),
    python(dig(tool, 'numpydoc_validation') ? { style: 'numpy' } : {}),
    ...flake8(dig(tool, 'flake8')),
    pydocstyle(dig(tool, 'pydocstyle')),
    ...ruff(dig(tool, 'ruff')),
    pydoclint(dig(tool, 'pydoclint')),
  ];
};

/** setup.cfg, tox.ini and the tools' own INI files. */
export const readPythonIni: ConfigReader = (text) =>
  parseIni(text).flatMap(([section, values]) => {
    if (['flake8', 'pycodestyle', 'darglint'].includes(section)) return flake8(values);
    return ['pydocstyle', 'pep257'].includes(section) ? pydocstyle(values) : [];
  });
