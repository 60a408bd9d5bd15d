// Writes the summary of each of some real commits beside its diff, to be read against it.
//   npm run bench:summarize -- CLONES OUT [--commits FILE] [--structure-only]
// CLONES holds a clone of each project, bare or not, as OWNER+NAME or OWNER+NAME/repo. A line of FILE gives a project
// and its commits, or `last N [PATTERN]` for its newest N commits that change at most 400 lines, some of them code, and
// whose subjects match the pattern.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { withWorkspace } from '../../src/cli/local/workspace.ts';
import { lineCounts, type Repository } from '../../src/git/index.ts';
import { summaryText } from '../../src/github/index.ts';
import { languageOf } from '../../src/languages/index.ts';
import { changeBetween, summarize } from '../../src/review/index.ts';

const MAX_LINES = 400;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: join(import.meta.dirname, 'commits.txt') },
    'structure-only': { type: 'boolean', default: false },
  },
});
const given = (path: string) => resolve(process.env.INIT_CWD ?? '.', path);
const [clones, out] = positionals.map(given);
if (!clones || !out) throw new Error('Give the folder of clones, and a folder to write to.');
mkdirSync(out, { recursive: true });

const rows = readFileSync(given(values.commits), 'utf8').match(/^[^#\n].*/gm) ?? [];
const results = [];
for (const [project = '', ...words] of rows.map((row) => row.split(/\s+/))) {
  const clone = join(clones, project.replace('/', '+'));
  const cwd = existsSync(join(clone, 'repo')) ? join(clone, 'repo') : clone;
  results.push(
    ...(await withWorkspace(
      async (workspace) => {
        const { repository } = workspace;
        const done = [];
        for (const commit of words[0] === 'last' ? await newest(repository, Number(words[1]), words[2]) : words) {
          const head = (await repository.resolve(commit)) ?? commit;
          const start = process.cpuUsage();
          const target = await changeBetween(repository, `${head}^`, head);
          const report = await summarize(workspace, target, { structureOnly: values['structure-only'] });
          const { user, system } = process.cpuUsage(start);
          const revisions = { repositoryUrl: `https://github.com/${project}`, mergeBase: target.base.commit, head };
          const page = summaryText(report, revisions);
          const name = join(out, `${project.replace(/.*\//, '')}-${head.slice(0, 7)}`);
          writeFileSync(`${name}.md`, `${page}\n`);
          writeFileSync(`${name}.json`, JSON.stringify(report, null, 2));
          writeFileSync(`${name}.diff`, await repository.git(['show', '--first-parent', '--find-renames', head]));
          const paths = await repository.git(['diff', '--name-only', '-z', '--find-renames', `${head}^`, head]);
          const missing = paths.split('\0').filter((path) => path && !page.includes(`\`${path}\``)).length;
          const seconds = Math.round((user + system) / 1e4) / 100;
          done.push({
            project,
            commit: head.slice(0, 10),
            files: report.files.length,
            missing,
            length: page.length,
            seconds,
          });
        }
        return done;
      },
      { cwd },
    )),
  );
}
console.table(results);

async function newest(repository: Repository, count: number, pattern = '.'): Promise<string[]> {
  const chosen: string[] = [];
  const log = await repository.git(['log', '--first-parent', '--min-parents=1', '--format=%H %s', 'HEAD']);
  for (const row of log.split('\n').filter((one) => new RegExp(pattern, 'i').test(one.slice(41)))) {
    const commit = row.slice(0, 40);
    // A clone may lack its largest files.
    const files = await lineCounts(repository, `${commit}^`, commit).catch(() => []);
    const size = files.reduce((sum, { lines }) => sum + (lines?.added ?? 0) + (lines?.removed ?? 0), 0);
    if (size <= MAX_LINES && files.some(({ path, oldPath }) => languageOf(path ?? oldPath ?? ''))) chosen.push(commit);
    if (chosen.length === count) break;
  }
  return chosen;
}
