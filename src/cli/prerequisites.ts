import { createRequire } from 'node:module';
import type { Command } from 'commander';
import { checkPlatform } from '../../model-runner/platform.ts';
import { UserError } from '../errors.ts';

const USE_THE_MODEL = ['suggest', 'summarize', 'index', 'backtest', 'train', 'eval', 'serve', 'action'];

/** Says before a command starts, and not minutes into it, that this machine cannot run it. */
export function checkPrerequisites(command: Command): void {
  const oldest = createRequire(import.meta.url)('#root/package.json').engines.node.replace('>=', '');
  const { node } = process.versions;
  // Most of it runs on an early release of that major version, and npm has warned of the rest.
  if (Number.parseInt(node, 10) < Number.parseInt(oldest, 10)) {
    throw new UserError(`Node ${node} is too old.`, `Install ${oldest} or later, from https://nodejs.org.`);
  }
  const { stale, structureOnly, predictions, undo, role } = command.opts();
  const needsModel =
    USE_THE_MODEL.includes(command.name()) && !(stale || structureOnly || predictions || undo || role === 'web');
  if (command.name() === 'runner' || (needsModel && !process.env.DOCWREN_RUNNER_URL)) checkPlatform();
}
