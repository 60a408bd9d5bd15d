import { join } from 'node:path';
import { attempt, run } from '../shell.ts';
import { builtHelper, findings, helper } from '../tools.ts';
import type { Judge, Testimony } from '../types.ts';

export const go: Judge = {
  language: 'go',
  tools: 'go/scanner, gofmt, go vet',
  projects: [
    {
      name: 'bbolt',
      source: { registry: 'go', name: 'go.etcd.io/bbolt', version: 'v1.4.0' },
      include: ['**/*.go'],
      exclude: ['**/*_test.go', 'tests/**'],
      support: ['go.mod', 'go.sum'],
      style: 'godoc',
    },
  ],
  async examine({ root, files }) {
    const built = await builtHelper('go_witness.go', (folder) =>
      run('go', ['build', '-o', 'witness', helper('go_witness.go')], { cwd: folder }),
    );
    const seen: Testimony = JSON.parse(await run(join(built, 'witness'), files, { cwd: root }));
    const formatted = await attempt('gofmt', ['-l', ...files], { cwd: root });
    const vetted = await attempt('go', ['vet', './...'], { cwd: root });
    const vetErrors = findings(vetted.stderr, /^(.+\.go):\d+:\d+: (.*)/);
    if (vetted.status !== 0 && vetErrors.length === 0) throw new Error(`go vet could not run: ${vetted.stderr}`);
    const unformatted = findings(formatted.stdout, /(.+)/).map((path) => `${path}: gofmt would change it`);
    return { ...seen, errors: [...seen.errors, ...unformatted, ...vetErrors] };
  },
  sabotage: (text) => `${text}\n// Added has\n//  - a list that gofmt would lay out otherwise.\nfunc Added() {}\n`,
};
