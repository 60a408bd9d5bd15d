import { writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { attempt } from '../shell.ts';
import { fromNpm, withScratch } from '../tools.ts';
import type { Exhibit, Judge } from '../types.ts';
import { parseWithTypeScript } from './ecmascript.ts';

interface LintResult {
  filePath: string;
  messages: { ruleId: string | null; line: number; message: string }[];
}

/** Rules about a tag or type that is absent. */
const ABOUT_ABSENCE = /^jsdoc\/require-(jsdoc|param|returns|yields|throws|property|next)(-type)?$/;
/** A project chooses `@return` or `@returns`, and whether a blank line comes before the tags. docwren follows it. */
const ABOUT_TASTE = /tag \(preference\)|lines after block description/;

export const javascript: Judge = {
  language: 'javascript',
  tools: 'TypeScript 5, eslint-plugin-jsdoc',
  projects: [
    {
      name: 'three',
      source: { registry: 'npm', name: 'three', version: '0.180.0' },
      include: ['src/{animation,cameras,core,extras,math}/**/*.js'],
      style: 'jsdoc',
    },
  ],
  async examine(exhibit) {
    const { testimony } = await parseWithTypeScript(exhibit);
    return { ...testimony, errors: [...testimony.errors, ...(await eslint(exhibit))] };
  },
  sabotage: (text) => `${text}\n/**\n * Adds.\n * @param {number} imaginary Not there.\n */\nfunction added() {}\n`,
};

async function eslint({ root, files }: Exhibit): Promise<string[]> {
  return (await runEslint(root, files, "jsdoc.configs['flat/recommended']"))
    .filter(({ ruleId, message }) => !ABOUT_ABSENCE.test(ruleId ?? '') && !ABOUT_TASTE.test(message))
    .map(({ path, ruleId, message }) => `${path}: ${ruleId}: ${message}`);
}

/** `settings` is the source of one entry of a flat config, in which `jsdoc` is the plugin. */
export async function runEslint(root: string, files: string[], settings: string) {
  const modules = join(await fromNpm('eslint@9.39.1', 'eslint-plugin-jsdoc@61.7.1'), 'node_modules');
  const { stdout, stderr } = await withScratch(async (scratch) => {
    const config = join(scratch, 'eslint.config.cjs');
    const plugin = JSON.stringify(join(modules, 'eslint-plugin-jsdoc/dist/index.cjs'));
    await writeFile(config, `const jsdoc = require(${plugin}).default;\nmodule.exports = [${settings}];`);
    const args = ['--config', config, '--no-inline-config', '--format', 'json', ...files];
    return attempt(process.execPath, [join(modules, 'eslint/bin/eslint.js'), ...args], { cwd: root });
  });
  if (!stdout) throw new Error(`ESLint failed: ${stderr}`);
  return (JSON.parse(stdout) as LintResult[]).flatMap(({ filePath, messages }) =>
    messages.map((message) => ({ ...message, path: relative(root, filePath) })),
  );
}
