import { createRequire } from 'node:module';
import type { Runner } from '../../model-runner/protocol.ts';
import { serveRunner } from '../../model-runner/server.ts';
import type { SuggestReport } from '../../src/review/report.ts';
import { run } from './shell.ts';
import type { Exhibit } from './types.ts';

/** Has the built CLI write every comment that it can. */
export function writeComments(exhibit: Exhibit, writer: Runner): Promise<SuggestReport> {
  return docwren(exhibit, writer, ['suggest', '--all', '--write', ...exhibit.files]);
}

/** The style that `docwren index` learns for a language. */
export async function learnStyle(exhibit: Exhibit, writer: Runner, language: string): Promise<string | null> {
  type IndexReport = { conventions: { language: string; style: string }[] };
  const { conventions } = await docwren<IndexReport>(exhibit, writer, ['index']);
  return conventions.find((learned) => learned.language === language)?.style ?? null;
}

async function docwren<Report>({ root }: Exhibit, writer: Runner, args: string[]): Promise<Report> {
  const main = createRequire(import.meta.url).resolve('#root/dist/src/cli/main.js');
  const server = await serveRunner(writer);
  try {
    // A home of its own keeps the test writer's vectors out of the user's cache.
    const env = { DOCWREN_RUNNER_URL: server.url, DOCWREN_HOME: `${root}/.git/docwren` };
    return JSON.parse(await run(process.execPath, [main, ...args, '--format', 'json'], { cwd: root, env }));
  } finally {
    await server.close();
  }
}
