// Counts the declarations that other tools find in a project and docwren does not read.
//   npm run bench:unread -- [--list] [--build CHECKOUT] LANGUAGE=CLONE...
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { roleByText, rolesByPath } from '../../src/languages/file-role.ts';
import { languageOf, type SourceParser } from '../../src/languages/index.ts';
import { groupBy } from '../../src/review/index.ts';
import { openClone, withCheckout } from '../drift/clone.ts';
import { type Outcome, outcomeOf } from './count.ts';
import { type Declaration, declarationsIn } from './witnesses.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: 'boolean' }, build: { type: 'string', default: '.' } },
});
const build = await import(pathToFileURL(resolve(values.build, 'dist/src/languages/index.js')).href);
const parser: SourceParser = new build.SourceParser();

const rows = [];
for (const argument of positionals) {
  const [language = '', path = ''] = argument.split('=');
  const clone = await openClone(path);
  const counts = await withCheckout(clone, clone.head.commit, async (root) => {
    const isOfLanguage = (file: string) =>
      languageOf(file)?.id === language || (language === 'cpp' && file.endsWith('.h'));
    const candidates = (await clone.head.paths()).filter(isOfLanguage);
    const roles = await rolesByPath(clone.head, candidates);
    const texts = new Map<string, string>();
    for (const file of candidates.filter((one) => [null, 'own'].includes(roles.get(one) ?? null))) {
      const text = (await readFile(join(root, file), 'utf8')).replace(/^\uFEFF/, '');
      if (!roleByText(text)) texts.set(file, text);
    }
    return count(texts, await declarationsIn(root, texts, language));
  });
  const symbols = counts.read + counts['partly-read'] + counts.unread;
  const share = `${((100 * counts.unread) / symbols).toFixed(3)}%`;
  rows.push({ project: clone.name, commit: clone.head.commit.slice(0, 10), language, symbols, ...counts, share });
}
await parser.close();
console.table(rows);

async function count(texts: Map<string, string>, declarations: Declaration[]) {
  const counts: Record<Outcome, number> = { read: 0, 'partly-read': 0, local: 0, unread: 0 };
  for (const [path, own] of groupBy(declarations, ({ path }) => path)) {
    const text = texts.get(path) ?? '';
    const file = await parser.parse(path, text);
    const lines = text.split('\n');
    for (const declaration of own) {
      const outcome = outcomeOf(declaration, 'skipped' in file ? [] : file.symbols, lines);
      counts[outcome]++;
      const { line, name } = declaration;
      if (outcome === 'unread' && values.list) console.log(`${path}:${line} ${name}: ${lines[line - 1]?.trim()}`);
    }
  }
  return counts;
}
