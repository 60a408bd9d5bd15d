import { contentOf, Memory } from '../../src/memory/index.ts';
import { readFiles } from '../../src/review/change/read-files.ts';
import { type Placed, symbolChanges } from '../../src/review/change/symbol-changes.ts';
import { changeBetween, type Target, type Workspace } from '../../src/review/index.ts';
import { shuffled } from '../../training/corpus/shuffle.ts';
import { withoutComments } from '../replay/strip.ts';
import type { Listed, Project } from './list.ts';

export interface Draw {
  /** The first day on which a commit may have been written, as YYYY-MM-DD. */
  since: string;
  seed: string;
  /** How many symbols to take from a project. */
  each: number;
}

/** Every commit costs an update of the memory, so one that gives fewer symbols is passed over. */
const FEWEST_A_COMMIT = 3;
/** Symbols of one commit are much alike, and must all fit under the cap on suggestions. */
const MOST_A_COMMIT = 6;
/** A larger change is an import or a reorganisation. */
const MOST_FILES = 60;
const NOT_API = /(^|\/)(examples?|samples?|demos?|benches|benchmarks?|mocks?|test_?utils?)[/.]/i;

/** Draws public symbols that their authors added with a comment. Nothing that docwren would select or write bears on it. */
export async function mine(workspace: Workspace, project: Project, draw: Draw): Promise<Listed[]> {
  const { since, seed } = draw;
  const each = project.each ?? draw.each;
  const walk = ['--no-merges', '--min-parents=1', `--since=${since}T00:00Z`, '--format=%H %as', project.commit, '--'];
  const commits = (await workspace.repository.git(['log', ...walk])).split('\n').flatMap((line) => {
    const [commit = '', written = ''] = line.split(' ');
    return written >= since ? commit : [];
  });
  const drawn = new Map<string, Listed>();
  for (const commit of shuffled(commits, (commit) => `${seed} ${commit}`)) {
    if (drawn.size >= each) break;
    const target = await changeBetween(workspace.repository, `${commit}^`, commit);
    // By bare name, since overloads and the same method of sibling types mostly share their words.
    const named = new Map((await addedBy(workspace, target, project.language)).map((one) => [one.symbol.name, one]));
    const unseen = [...named].filter(([name]) => !drawn.has(name));
    if (unseen.length < FEWEST_A_COMMIT) continue;
    const goal = Math.min(drawn.size + MOST_A_COMMIT, each);
    for (const [name, placed] of shuffled(unseen, ([name]) => `${seed} ${name}`)) {
      if (drawn.size === goal) break;
      const { file, symbol } = placed;
      const cut = await withoutComments(workspace.parser, target.head, [placed]);
      if (!symbol.doc || Object.keys(cut).length === 0) continue;
      const doc: Listed['doc'] = [symbol.doc.startLine, symbol.doc.endLine];
      drawn.set(name, { repo: project.repo, commit, path: file.path, symbol: symbol.qualifiedName, doc });
    }
  }
  return [...drawn.values()];
}

async function addedBy(workspace: Workspace, target: Target, language: string): Promise<Placed[]> {
  if (target.files.length > MOST_FILES) return [];
  const { pairs } = await readFiles(workspace, target, { tests: false });
  const changes = symbolChanges(pairs);
  // A symbol that was moved and also reworked looks new, but for its name or its comment.
  const lostNames = new Set(changes.flatMap(({ before, after }) => (before && !after ? before.symbol.name : [])));
  const oldSummaries = new Set(changes.flatMap(({ before }) => (before ? summaryOf(before) : [])));
  const added = changes
    .flatMap(({ before, after }) => (!before && after?.file.language.id === language ? after : []))
    .filter((one) => isDescribedApi(one) && !lostNames.has(one.symbol.name) && !oldSummaries.has(summaryOf(one)));

  const mayInherit = added.some(({ symbol }) => symbol.container !== null && symbol.supertypes.length > 0);
  if (!mayInherit || added.length < FEWEST_A_COMMIT) return added;
  const hierarchy = (await Memory.asOf(workspace, target.base.commit)).hierarchy(
    pairs.flatMap(({ after }) => after?.parsed ?? []),
    pairs.flatMap(({ oldPath }) => oldPath ?? []),
  );
  return added.filter(({ symbol }) => !hierarchy.inheritsComment(symbol));
}

function summaryOf({ file, symbol }: Placed): string {
  return contentOf(symbol, file.language.id)?.summary ?? '';
}

function isDescribedApi(placed: Placed): boolean {
  const { visibility, traits, doc } = placed.symbol;
  const isApi = visibility === 'public' && !traits.includes('test') && !NOT_API.test(placed.file.path);
  const inherits = traits.includes('override') || /inheritdoc/i.test(doc?.text ?? '');
  return isApi && !inherits && summaryOf(placed).includes(' ');
}
