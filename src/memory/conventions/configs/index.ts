// What a project's linter and formatter configs demand of comments. They are read and never run.
import { posix } from 'node:path';
import { matchesAny } from '../../../config/index.ts';
import type { Tree } from '../../../git/index.ts';
import type { LanguageId } from '../../../languages/index.ts';
import { foldersOf } from '../evidence.ts';
import * as scripts from './javascript.ts';
import * as other from './other-tools.ts';
import { readPyproject, readPythonIni, readRuff } from './python.ts';
import type { ConfigReader, Rule, StatedValues } from './rule.ts';

export type { StatedValues } from './rule.ts';

/** Each value that some config sets, with that file's path. */
export type Stated = {
  [Key in keyof StatedValues]?: { value: StatedValues[Key]; from: string; isHint: boolean };
};

const MAX_BYTES = 256 * 1024;

/** By file name. Within a folder, a later one outranks an earlier one. */
const READERS: [RegExp, ConfigReader][] = [
  [/^\.editorconfig$/, other.readEditorConfig],
  [/^(?:setup\.cfg|tox\.ini|\.flake8|\.darglint|\.pydocstyle(?:rc)?(?:\.ini)?)$/, readPythonIni],
  [/^pyproject\.toml$/, readPyproject],
  [/^pyproject\.toml$/, other.readPyprojectSqlfluff],
  [/^\.?ruff\.toml$/, readRuff],
  [/^package\.json$/, scripts.readPackage],
  [/^\.prettierrc(?:\.(?:json5?|ya?ml))?$/, scripts.readPrettier],
  [/^\.prettierrc\.toml$/, scripts.readPrettierToml],
  [/^biome\.jsonc?$/, scripts.readBiome],
  [/^\.eslintrc(?:\.(?:json|ya?ml))?$/, scripts.readEslint],
  [/^tsdoc\.json$/, scripts.readTsdoc],
  [/^\.?rustfmt\.toml$/, other.readRustfmt],
  [/^[._]clang-format$/, other.readClangFormat],
  [/^Doxyfile(?:\.in)?$/i, other.readDoxyfile],
  [/^\.rubocop\.yml$/, other.readRubocop],
  [/^\.yardopts$/, other.readYardopts],
  [/^foundry\.toml$/, other.readFoundry],
  [/^\.solhint\.json$/, other.readSolhint],
  [/^checkstyle\.xml$/, other.readCheckstyle],
  [/^\.sqlfluff$/, other.readSqlfluff],
];

/** Doxygen's and Checkstyle's configs are kept in a folder beside the code that they govern. */
const KEPT_ASIDE =
  /(?:^|\/)(?:(?:docs?|doxygen|config|conf|checkstyle|src)\/){1,3}(?:Doxyfile(?:\.in)?|checkstyle\.xml)$/i;

interface Config {
  path: string;
  rules: Rule[];
}

export class LinterConfigs {
  constructor(private readonly byFolder: Map<string, Config[]>) {}

  /** What the configs above a file say about it. The nearest that sets a value wins. */
  statedFor(path: string, language: LanguageId): Stated {
    const stated: Record<string, Stated[keyof Stated]> = {};
    for (const folder of foldersOf(path)) {
      const relative = folder ? path.slice(folder.length + 1) : path;
      for (const { path: from, rules } of this.byFolder.get(folder) ?? []) {
        for (const { languages, paths, values, isHint = false } of rules) {
          if ((languages && !languages.includes(language)) || (paths && !matchesAny(relative, paths))) continue;
          for (const [key, value] of Object.entries(values)) {
            stated[key] = value === undefined ? undefined : { value, from, isHint };
          }
        }
      }
    }
    return stated;
  }
}

export async function readLinterConfigs(tree: Tree): Promise<LinterConfigs> {
  const paths = await tree.paths();
  const names = paths.map((path) => posix.basename(path));
  const byFolder = new Map<string, Config[]>();
  for (const [name, reader] of READERS) {
    for (const path of paths.filter((_, index) => name.test(names[index] ?? ''))) {
      const text = ((await tree.size(path)) ?? 0) <= MAX_BYTES ? await tree.read(path) : null;
      const folder = KEPT_ASIDE.test(path) ? path.replace(KEPT_ASIDE, '') : (foldersOf(path).at(-1) ?? '');
      if (text !== null)
        byFolder.set(folder, [...(byFolder.get(folder) ?? []), { path, rules: rulesIn(text, reader) }]);
    }
  }
  return new LinterConfigs(byFolder);
}

function rulesIn(text: string, reader: ConfigReader): Rule[] {
  try {
    const rules = reader(text).filter(({ values }) => Object.keys(values).length > 0);
    // Compiles each glob, so that a bad one is found here.
    for (const { paths } of rules) if (paths) matchesAny('file', paths);
    return rules;
  } catch {
    // A broken config is its own tool's to report.
    return [];
  }
}
