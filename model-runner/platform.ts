import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { RunnerError } from './errors.ts';

/** Those whose ONNX Runtime the tarball holds. A build from source takes the current machine's, if there is one. */
export const PLATFORMS = ['linux/x64', 'linux/arm64', 'darwin/arm64', 'win32/x64'];

const ELSEWHERE =
  'Or run `docwren runner` on a supported machine and set DOCWREN_RUNNER_URL. ' +
  '`docwren check --structure-only` needs no model.';

/** Throws unless the runtime for this machine is installed. It loads nothing, so it can come before any work. */
export function checkPlatform(): void {
  const platform = `${process.platform}/${process.arch}`;
  const root = dirname(createRequire(import.meta.url).resolve('#root/package.json'));
  const refuse = (where: string, remedy: string) =>
    new RunnerError(`The model cannot run on ${where}.`, `${remedy} ${ELSEWHERE}`);
  if (usesMusl()) throw refuse('Linux with musl, such as Alpine', 'Use a system with glibc, such as node:22-slim.');
  if (existsSync(join(root, 'vendor/onnxruntime/bin/napi-v6', platform))) return;
  throw PLATFORMS.includes(platform)
    ? refuse(`${platform} in this copy of docwren, which was built for another machine`, 'Install it again here.')
    : refuse(platform, `Use a Node that is built for one of ${PLATFORMS.join(', ')}.`);
}

function usesMusl(): boolean {
  // The report is slow to make, and a system with glibc may hold musl too.
  if (!['x86_64', 'aarch64'].some((processor) => existsSync(`/lib/ld-musl-${processor}.so.1`))) return false;
  return !(process.report.getReport() as { header: { glibcVersionRuntime?: string } }).header.glibcVersionRuntime;
}
