import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { importsOf } from './import-order.ts';

/** Through these a test gets a program or a real model, which may have to be downloaded first. */
const INSTALLERS = ['test/app/programs.ts', 'test/support/models.ts', 'bench/languages/tools.ts'];
const FOLLOWED = /^(?:test|bench|scripts)\/.*\.ts$/;

/** The test files that need only Node and git, and those that import an installer, however indirectly. */
export function testSuites(root: string): { quick: string[]; integration: string[] } {
  const installs = (test: string) => {
    const reached = new Set([test]);
    for (const file of reached) {
      const imported = importsOf(file, readFileSync(posix.join(root, file), 'utf8'));
      // A test's samples of code hold imports too.
      for (const path of imported.filter((one) => FOLLOWED.test(one) && existsSync(posix.join(root, one))))
        reached.add(path);
    }
    return INSTALLERS.some((installer) => reached.has(installer));
  };
  const tests = readdirSync(posix.join(root, 'test'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => posix.join('test', file.replaceAll('\\', '/')));
  return { quick: tests.filter((test) => !installs(test)), integration: tests.filter(installs) };
}
