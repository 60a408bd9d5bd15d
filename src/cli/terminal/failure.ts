import { inspect } from 'node:util';
import { RunnerError } from '../../../model-runner/client.ts';
import { UserError } from '../../errors.ts';

/** A failure's cause and remedy. Only DOCWREN_DEBUG shows a stack trace. */
export function explain(error: unknown): string {
  if (process.env.DOCWREN_DEBUG || !(error instanceof Error)) return inspect(error);
  if (error instanceof UserError || error instanceof RunnerError) return error.message;
  if ('syscall' in error) return `${error.message}. Check that path, its permissions and the free space on its disk.`;
  return `${error.message}. This is a fault in docwren: run it again with DOCWREN_DEBUG=1 and report what it prints.`;
}
