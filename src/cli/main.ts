#!/usr/bin/env node
// The `docwren` command. program.ts lists the commands, and each has a file of its name.
import { CommanderError } from 'commander';
import { program } from './program.ts';
import { insistOnWholeOutput, keepErrorsInert } from './terminal/streams.ts';

const COULD_NOT_RUN = 2;

program.hook('preAction', async (_, command) => (await import('./prerequisites.ts')).checkPrerequisites(command));

insistOnWholeOutput(COULD_NOT_RUN);
keepErrorsInert();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  else {
    process.stderr.write(`docwren: ${(await import('./terminal/failure.ts')).explain(error)}\n`);
    process.exitCode = COULD_NOT_RUN;
  }
}
