import { join } from 'node:path';
import { download } from '../registries.ts';
import { readRows } from '../rows.ts';
import { attempt, run } from '../shell.ts';
import { helper } from '../tools.ts';
import type { Judge } from '../types.ts';

export const php: Judge = {
  language: 'php',
  tools: "PHP's tokenizer, php -l, PHPStan's PHPDoc parser",
  projects: [
    {
      name: 'monolog',
      source: { registry: 'debian-source', name: 'php-monolog', version: '2.9.1' },
      include: ['src/**/*.php'],
      style: 'phpdoc',
    },
  ],
  async examine({ root, files }) {
    const parser = await download({ registry: 'debian', name: 'php-phpstan-phpdoc-parser', version: '1.16.1' });
    const autoload = join(parser, 'usr/share/php/PHPStan/PhpDocParser/autoload.php');
    const seen = readRows(
      await run('php', ['-d', `auto_prepend_file=${autoload}`, helper('php_witness.php'), ...files], { cwd: root }),
    );
    for (const path of files) {
      const { status } = await attempt('php', ['-l', path], { cwd: root });
      if (status !== 0) seen.errors.push(`${path}: php -l rejects it`);
    }
    return seen;
  },
  sabotage: (text) => `${text}\n/** Ends at the */ mark. */\nfunction added() {}\n`,
};
