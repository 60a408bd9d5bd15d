import { join } from 'node:path';
import { download } from '../registries.ts';
import { readRows } from '../rows.ts';
import { attempt } from '../shell.ts';
import { helper } from '../tools.ts';
import type { Judge, Release } from '../types.ts';

/** Both a judge and a project. */
const YARD: Release = { registry: 'debian', name: 'yard', version: '0.9.28' };
const YARD_LIB = 'usr/share/rubygems-integration/all/gems/yard-0.9.28/lib';

export const ruby: Judge = {
  language: 'ruby',
  tools: 'Ripper, ruby -c, YARD',
  projects: [
    { name: 'yard', source: YARD, include: [`${YARD_LIB}/**/*.rb`], style: 'yard' },
    {
      name: 'sequel',
      source: { registry: 'debian', name: 'ruby-sequel', version: '5.63.0' },
      include: ['usr/lib/ruby/vendor_ruby/sequel/{database,dataset,model}/*.rb'],
      style: 'rdoc',
    },
  ],
  async examine({ root, files }) {
    const args = ['-E', 'UTF-8', '-I', join(await download(YARD), YARD_LIB), helper('ruby_witness.rb'), ...files];
    const { status, stdout, stderr } = await attempt('ruby', args, { cwd: root });
    if (status !== 0) throw new Error(`YARD could not run: ${stderr}`);
    const seen = readRows(stdout);
    for (const warning of stderr.split(/^\[(?:warn|error)\]: /m).slice(1)) {
      seen.errors.push(warning.replace(/\d+/g, '').replace(/\s+/g, ' '));
    }
    for (const path of files) {
      const checked = await attempt('ruby', ['--disable-gems', '-c', path], { cwd: root });
      if (checked.status !== 0) seen.errors.push(`${path}: ruby -c rejects it`);
    }
    return seen;
  },
  sabotage: (text) => `${text}\n# Adds.\n# @param imaginary [String] Not there.\ndef added(real); end\n`,
};
