// The package's entry point: the commands of the same names, for programs. docs/commands.md has an example.
import { statSync } from 'node:fs';
import type { ModelId, Progress } from '../model-runner/protocol.ts';
import { editedFiles, PinnedTree, writeFiles } from './cli/local/edited-files.ts';
import { targetOf } from './cli/local/target.ts';
import { withWorkspace } from './cli/local/workspace.ts';
import { UserError } from './errors.ts';
import * as review from './review/index.ts';
import type { SuggestReport, SummaryReport } from './review/report.ts';

export { RunnerError } from '../model-runner/errors.ts';
export type { ModelId, Progress } from '../model-runner/protocol.ts';
export { UserError } from './errors.ts';
export type { Edit } from './languages/symbol.ts';
export type * from './review/report.ts';

/** What to look at. With neither `paths` nor `base`, the change against the default branch. */
export interface Options {
  /** A folder in the repository, from which `paths` are read. By default, the current one. */
  cwd?: string;
  /** Look at every symbol in these files or folders; with `base`, at the changed ones. */
  paths?: string[];
  /** Look at the symbols changed between the merge base with this revision and the working tree. */
  base?: string;
  /** Told how far each slow step has come. The library itself prints nothing. */
  onProgress?: (progress: Progress) => void;
  /** Told what the command would print as a note: a download's size, or why a smaller model writes. */
  onNotice?: (text: string) => void;
}

export interface CheckOptions extends Options {
  /** Apply the edits. If a file changed in the meantime, none is written. */
  write?: boolean;
}

export interface WriterOptions extends Options {
  /** The writer, in place of the `model` setting. */
  model?: ModelId;
}

export interface SuggestOptions extends CheckOptions, WriterOptions {
  /** Lift the cap and every judgement of worth. */
  all?: boolean;
}

/** Suggests the missing doc comments, and repairs for the stale ones. */
export function suggest(options: SuggestOptions = {}): Promise<SuggestReport> {
  return editing(options, (workspace, target) => review.suggest(workspace, target, { all: options.all }));
}

/** Finds the comments that names and signatures contradict. It loads no model. */
export function check(options: CheckOptions = {}): Promise<SuggestReport> {
  return editing(options, ({ repository, settings, parser }, target) =>
    review.check({ repository, settings, parser }, target, { structureOnly: true }),
  );
}

/** Says what changed, and what that may break. With `structureOnly`, no model is loaded. */
export function summarize(options: WriterOptions & { structureOnly?: boolean } = {}): Promise<SummaryReport> {
  return looking(options, (workspace, target) => review.summarize(workspace, target, options));
}

type Step<Report> = (workspace: review.Workspace, target: review.Target) => Promise<Report>;

async function looking<Report>(options: WriterOptions, step: Step<Report>): Promise<Report> {
  const { cwd = process.cwd(), paths = [], base, model, onProgress = () => {}, onNotice = () => {} } = options;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`There is no folder "${cwd}".`, 'Give a folder in a git repository as `cwd`.');
  const reporter = { onProgress, onNotice, clear() {} };
  return withWorkspace(
    async (workspace) => {
      const { repository } = workspace;
      return step(workspace, { ...(await targetOf(repository, paths, base, cwd)), head: new PinnedTree(repository) });
    },
    { cwd, reporter, model },
  );
}

function editing(options: CheckOptions, step: Step<SuggestReport>): Promise<SuggestReport> {
  return looking(options, async (workspace, target) => {
    const report = await step(workspace, target);
    if (options.write) await writeFiles(workspace.repository, await editedFiles(target.head, report.suggestions));
    return report;
  });
}
