#!/usr/bin/env node
import { CommanderError } from 'commander';
import { program } from './program.ts';

const COULD_NOT_RUN = 2;

program.hook('preAction', async (_, command) => (await import('./prerequisites.ts')).checkPrerequisites(command));

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : COULD_NOT_RUN));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  else {
    process.stderr.write(`docwren: ${(await import('./terminal/failure.ts')).explain(error)}\n`);
    process.exitCode = COULD_NOT_RUN;
  }
}
