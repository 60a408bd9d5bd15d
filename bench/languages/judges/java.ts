import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readRows } from '../rows.ts';
import { attempt, run } from '../shell.ts';
import { digest, findings, helper, withScratch } from '../tools.ts';
import type { Judge } from '../types.ts';

export const java: Judge = {
  language: 'java',
  tools: 'javac -Xdoclint',
  projects: [
    {
      name: 'commons-codec',
      source: { registry: 'maven', name: 'commons-codec:commons-codec', version: '1.17.1' },
      include: ['org/**/*.java'],
      style: 'javadoc',
    },
  ],
  examine: ({ root, files }) =>
    withScratch(async (classes) => {
      const javac = (...options: string[]) =>
        attempt(
          'javac',
          ['-encoding', 'UTF-8', '-proc:none', '-Xmaxerrs', '99999', '-Xmaxwarns', '99999', ...options, ...files],
          { cwd: root },
        );
      // Without debugging information, a class file holds no line numbers.
      await javac('-g:none', '-d', classes);
      const code: Record<string, string> = {};
      for (const name of await readdir(classes, { recursive: true })) {
        if (name.endsWith('.class')) code[name] = digest(await readFile(join(classes, name)));
      }
      const { stderr } = await javac('-Xdoclint:all,-missing', '-d', classes);
      const listing = await run('java', [helper('JavaWitness.java'), ...files], { cwd: root });
      return {
        code,
        errors: findings(stderr, /^(.+\.java):\d+: (.*)/),
        documented: readRows(listing).documented,
      };
    }),
  sabotage: (text) => `${text}\n/** Adds an <imaginary> tag. */\nclass Added {}\n`,
};
