import { join } from 'node:path';
import { readRows } from '../rows.ts';
import { attempt, run } from '../shell.ts';
import { findings, fromCondaForge, helper, withScratch } from '../tools.ts';
import type { Judge } from '../types.ts';

export const kotlin: Judge = {
  language: 'kotlin',
  tools: 'kotlinc and its parser',
  projects: [
    {
      name: 'kotlinx-serialization',
      source: { registry: 'maven', name: 'org.jetbrains.kotlinx:kotlinx-serialization-core-jvm', version: '1.6.3' },
      include: ['**/*.kt'],
      style: 'kdoc',
    },
  ],
  async examine({ root, files }) {
    const home = join(await fromCondaForge('kotlin=2.3.20'), 'libexec/kotlin');
    const classPath = ['-cp', join(home, 'lib/kotlin-compiler.jar')];
    const seen = readRows(await run('java', [...classPath, helper('KotlinWitness.java'), ...files], { cwd: root }));
    const common = files.filter((path) => path.startsWith('commonMain/'));
    const platforms = common.length > 0 ? ['-Xmulti-platform', `-Xcommon-sources=${common.join(',')}`] : [];
    const { stderr } = await withScratch((classes) =>
      attempt(join(home, 'bin/kotlinc'), [...platforms, '-d', classes, ...files], {
        cwd: root,
        env: { JAVA_OPTS: '-Xmx2g -XX:TieredStopAtLevel=1' },
      }),
    );
    return { ...seen, errors: [...seen.errors, ...findings(stderr, /^(.+\.kts?):\d+:\d+: (.*)/)] };
  },
  sabotage: (text) => `${text}\n/** Ends at the */ mark. */\nfun added() {}\n`,
};
