import { parse } from 'yaml';

/** The value at a path of keys, in data of unknown shape. */
export function dig(data: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce<unknown>(
    (value, key) =>
      typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
    data,
  );
}

export const listOf = (value: unknown): unknown[] => [value ?? []].flat();

export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string');

/** True or false, as TOML, YAML and INI files spell them. */
export function truth(value: unknown): boolean | undefined {
  const word = String(value).toLowerCase();
  return ['true', 'yes'].includes(word) ? true : ['false', 'no'].includes(word) ? false : undefined;
}

export const parseYaml = (text: string): unknown => parse(text, { logLevel: 'error', uniqueKeys: false });

/** Each alternative runs to the end of the text sooner than fail, which keeps the scan linear. */
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** YAML, or JSON with comments and trailing commas, which is YAML once the comments are gone. */
export function parseJsonOrYaml(text: string): unknown {
  const isJson = /^\s*(?:\{|\/[/*])/.test(text);
  return parseYaml(isJson ? text.replace(STRING_OR_COMMENT, '$1').replaceAll('\t', ' ') : text);
}

/** Sections in the order written, with keys in lower case. Keys above the first section are in the one named ''. */
export function parseIni(text: string): [section: string, values: Record<string, string>][] {
  let values: Record<string, string> = {};
  let key = '';
  const sections: ReturnType<typeof parseIni> = [['', values]];
  for (const raw of text.split('\n')) {
    const line = raw.replace(/(?:^|\s)[#;].*/s, '').trim();
    const separator = line.search(/[=:]/);
    if (line.startsWith('[') && line.endsWith(']')) {
      values = {};
      sections.push([line.slice(1, -1), values]);
    } else if (separator > 0) {
      key = line.slice(0, separator).trim().toLowerCase();
      values[key] = line.slice(separator + 1).trim();
    } else if (line && Object.hasOwn(values, key)) values[key] += ` ${line}`;
  }
  return sections;
}
