import { Repository, WorkingTree } from '../../src/git/index.ts';
import { SourceParser } from '../../src/languages/index.ts';
import {
  applyEdits,
  changeBetween,
  check,
  groupBy,
  loadSettings,
  type Suggestion,
  wholeTree,
} from '../../src/review/index.ts';
import type { Files } from './files.ts';
import { Project } from './project.ts';

/** Checks real repositories in this process, so that many cases share one parser. */
export class Checker {
  readonly parser = new SourceParser();

  /** With a `change`, what it made stale; without, all that is. `repaired` are the files that the edits touch. */
  async run(base: Files, change?: Files) {
    const project = await Project.create(base, change);
    const repository = await Repository.open(project.root);
    const settings = await loadSettings(new WorkingTree(repository));
    const target = change ? await changeBetween(repository, 'HEAD', null) : await wholeTree(repository);
    const { suggestions, skipped } = await check({ repository, settings, parser: this.parser }, target);
    const edits = suggestions.flatMap(({ path, edit }) => (edit ? [{ path, ...edit }] : []));
    const repaired = Object.fromEntries(
      [...groupBy(edits, ({ path }) => path)].map(([path, own]) => [path, applyEdits(project.read(path), own)]),
    );
    return { suggestions, skipped, found: suggestions.map(labelOf), repaired };
  }
}

function labelOf({ drift }: Suggestion): string {
  return `${drift?.kind} ${drift?.fragment}`;
}
