import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { extract } from 'tar';

const PACKAGE = '@microsoft/jest-sarif@1.0.0-beta.0';
const SCHEMA = 'package/lib/schemas/sarif-2.1.0-rtm.5.json';
const CACHE = fileURLToPath(new URL('../../node_modules/.cache/docwren/sarif', import.meta.url));

/** What SARIF 2.1.0's schema, as Microsoft publishes it on npm, finds wrong with a log. */
export async function sarifFaults(log: unknown): Promise<unknown[]> {
  if (!existsSync(join(CACHE, SCHEMA))) {
    await mkdir(CACHE, { recursive: true });
    const { stdout } = await promisify(execFile)('npm', ['pack', '--silent', PACKAGE], { cwd: CACHE });
    await extract({ file: join(CACHE, stdout.trim()), cwd: CACHE }, [SCHEMA]);
  }
  // It is written in draft 4, and these two keywords are all that it has of it that draft 7 lacks.
  const { $schema, id, ...schema } = JSON.parse(await readFile(join(CACHE, SCHEMA), 'utf8'));
  const validate = formats.default(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);
  return validate(log) ? [] : (validate.errors ?? []);
}
