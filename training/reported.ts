import { RunnerError } from '../model-runner/errors.ts';
import { UserError } from '../src/errors.ts';

/** Shows a failure that the user can act on with no stack trace. */
export async function reported(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UserError || error instanceof RunnerError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
