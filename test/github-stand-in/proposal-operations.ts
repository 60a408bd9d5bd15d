import type { User } from './app.ts';
import type { Answer, RepositoryOperation } from './operations.ts';
import { Refusal } from './refusal.ts';
import type { HostedRepository } from './repository.ts';

/** `Body` has been checked against the operation's schema. */
function writing<Body>(
  permission: string,
  answer: (repository: HostedRepository, body: Body, actor: User) => Answer | Promise<Answer>,
): RepositoryOperation {
  return {
    needs: [permission, 'write'],
    answer: (repository, { body }, actor) => answer(repository, body as Body, actor),
  };
}

const openFrom = ({ pulls }: HostedRepository, head?: string, base?: string) =>
  pulls.filter(({ state, options }) => state === 'open' && options.head === head && options.base === base);

/** What it takes to open a pull request. None moves a branch, so a call that tries is recorded as a fault. */
export const PROPOSAL_OPERATIONS: Record<string, RepositoryOperation> = {
  'git/create-tree': writing<{ base_tree: string; tree: { path: string; mode: string; content: string }[] }>(
    'contents',
    ({ store }, { base_tree, tree }) => [201, { sha: store.tree(base_tree, tree) }],
  ),
  'git/create-commit': writing<{ tree: string; parents: string[]; message: string }>(
    'contents',
    ({ store }, { tree, parents, message }) => [201, { sha: store.commitTree(tree, parents, message) }],
  ),
  'git/create-ref': writing<{ ref: string; sha: string }>('contents', ({ store }, { ref, sha }) => {
    if (store.branches().includes(ref.replace('refs/heads/', ''))) throw new Refusal(422, 'Reference already exists');
    store.git(['update-ref', ref, sha]);
    return [201, { ref }];
  }),
  'git/delete-ref': {
    needs: ['contents', 'write'],
    answer({ store }, { params }) {
      store.git(['update-ref', '-d', `refs/${params.ref}`]);
      return [204, null];
    },
  },
  'pulls/list': {
    needs: ['pull_requests', 'read'],
    answer(repository, { params: { head, base } }) {
      const open = openFrom(repository, head?.replace(`${repository.owner}:`, ''), base);
      return [200, open.map(({ number }) => ({ number }))];
    },
  },
  'pulls/create': writing<{ head: string; base: string }>('pull_requests', async (repository, body, { login }) => {
    if (openFrom(repository, body.head, body.base).length > 0) {
      throw new Refusal(422, 'Validation Failed', [{ code: 'custom', message: 'A pull request already exists.' }]);
    }
    return [201, { number: (await repository.openPull(null, { ...body, author: login })).number }];
  }),
};
