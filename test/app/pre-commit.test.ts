import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { CLI, Project } from '../support/project.ts';

const pick = (name: string, cited: string) =>
  `def pick(rows, ${name}):\n    """Take the \`${cited}\`-th of \`rows\`."""\n    return rows[${name}]\n`;

it("the pre-commit hook's command stops a commit that makes a comment false, and no other", async () => {
  const [{ entry }] = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));
  const project = await Project.create({ '-a.py': pick('pos', 'pos'), 'old.py': pick('index', 'pos') });
  // As pre-commit does, it adds the staged files.
  const command = entry.replace('docwren', `"${process.execPath}" "${CLI}"`);
  const hook = `#!/bin/sh\ngit diff --cached --name-only -z | xargs -0 ${command}\n`;
  project.write({ '.git/hooks/pre-commit': hook, '-a.py': pick('index', 'pos') });
  chmodSync(join(project.root, '.git/hooks/pre-commit'), 0o755);
  expect(() => project.commit()).toThrow(/1 stale comment/);
  project.commit({ '-a.py': pick('index', 'index'), 'old.py': `import os\n\n\n${pick('index', 'pos')}` });
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('2');
});
