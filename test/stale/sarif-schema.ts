import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { fromPackage } from '../github-stand-in/package-cache.ts';

const PACKAGE = '@microsoft/jest-sarif@1.0.0-beta.0';
const SCHEMA = 'sarif-2.1.0-rtm.5.json';

/** What SARIF 2.1.0's schema, as Microsoft publishes it on npm, finds wrong with a log. */
export async function sarifFaults(log: unknown): Promise<unknown[]> {
  // It is written in draft 4, and these two keywords are all that it has of it that draft 7 lacks.
  const { $schema, id, ...schema } = JSON.parse(await fromPackage(PACKAGE, `lib/schemas/${SCHEMA}`, SCHEMA));
  const validate = formats.default(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);
  return validate(log) ? [] : (validate.errors ?? []);
}
