import { fstatSync, writeFileSync } from 'node:fs';
import { writeFailure } from '../../../model-runner/write-whole.ts';
import { inertLines } from '../../inert.ts';

const CLEAR_LINE = '\r\x1b[K';

/** Ends the process with `exitCode` and the cause if standard output does not take all that is printed. */
export function insistOnWholeOutput(exitCode: number): void {
  const { stdout, stderr } = process;
  // Node's stream for a file takes a short write, as on a disk that fills up, for a whole one.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk: Buffer, _, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (error.code === 'EPIPE') process.exit(0);
    stderr.write(`docwren: ${writeFailure('standard output', error, 'The output is cut short.').message}\n`);
    process.exit(exitCode);
  });
  // A write past `ulimit -f` then fails with its cause. signal-exit would otherwise end the process.
  process.on('SIGXFSZ', () => {});
  // Unheard, this would exit with 1, which means that a comment is stale.
  stderr.on('error', () => {});
}

/** Errors, notices and Node's warnings may all quote a repository. Only a progress bar's clearing of its line gets by. */
export function keepErrorsInert(): void {
  const { stderr } = process;
  const write = stderr.write.bind(stderr) as (chunk: unknown, ...rest: unknown[]) => boolean;
  stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    const text = Buffer.from(chunk).toString();
    const kept = text.startsWith(CLEAR_LINE) ? CLEAR_LINE : '';
    return write(kept + inertLines(text.slice(kept.length).replaceAll('\r\n', '\n')), ...rest);
  };
}
