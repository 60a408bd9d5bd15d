import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';

/** The content of a JSON, TOML or YAML file. Undefined where it is malformed. */
export function parseData(path: string, text: string): unknown {
  try {
    if (/\.json$/i.test(path)) return JSON.parse(text);
    // With every scalar as written, so that the version 3.10 does not become 3.1.
    const data = /\.toml$/i.test(path) ? parseToml(text) : parseYaml(text, { schema: 'failsafe', logLevel: 'error' });
    // This refuses a YAML document that holds itself.
    return JSON.parse(JSON.stringify(data));
  } catch {
    return undefined;
  }
}
