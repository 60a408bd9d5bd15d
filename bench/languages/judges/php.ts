import { readRows } from '../rows.ts';
import { attempt, run } from '../shell.ts';
import { helper } from '../tools.ts';
import type { Judge } from '../types.ts';

export const php: Judge = {
  language: 'php',
  tools: "PHP's tokenizer, php -l",
  projects: [
    {
      name: 'monolog',
      source: { registry: 'debian-source', name: 'php-monolog', version: '2.9.1' },
      include: ['src/**/*.php'],
      style: 'phpdoc',
    },
  ],
  async examine({ root, files }) {
    const seen = readRows(await run('php', [helper('php_witness.php'), ...files], { cwd: root }));
    for (const path of files) {
      const { status } = await attempt('php', ['-l', path], { cwd: root });
      if (status !== 0) seen.errors.push(`${path}: php -l rejects it`);
    }
    return seen;
  },
  sabotage: (text) => `${text}\n/** Ends at the */ mark. */\nfunction added() {}\n`,
};
