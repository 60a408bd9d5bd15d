import { describe, expect, test } from 'vitest';
import { foreignNames, Vocabulary } from '../../src/review/verify/name-guard.ts';
import { repeatsName } from '../../src/review/verify/plain.ts';
import { Project } from '../support/project.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const hook = (service: string, docstring = '') => `class Cloud${service}Hook:
    """Talks to the service."""

    def get_conn(self):${docstring && `\n        """${docstring}"""`}
        client = Client(credentials=self.credentials)
        return client
`;

describe('borrowed names', () => {
  const base = { 'translate.py': hook('Translate', 'Open a connection to Cloud Translate.') };

  test('the text is written again without the reference that lent the name', async () => {
    const project = await Project.create(base, { 'spanner.py': hook('Spanner') }, ({ references }) =>
      references.some(({ path }) => path === 'translate.py')
        ? 'Open a connection to Cloud Translate.'
        : 'Open a connection to Cloud Spanner.',
    );
    expect((await project.suggest()).suggestions).toMatchObject([
      { summary: 'Open a connection to Cloud Spanner.', reference: null },
    ]);
  });

  test('one that stays never goes out, even with --all', async () => {
    const project = await Project.create(
      base,
      { 'spanner.py': hook('Spanner') },
      () => 'Open a connection to Cloud Translate.',
    );
    expect(await project.outcomes('--all')).toEqual({ 'CloudSpannerHook.get_conn': 'foreign-name' });
  });

  test('a sibling is recalled first, and may be named', async () => {
    const member = (name: string, place: string, doc = '') =>
      `${doc && `    /// @dev ${doc}\n`}    function ${name}(bytes32[] ${place} proof) internal pure returns (bool) {\n        bytes32 hash = process(proof);\n        return hash == ROOT;\n    }\n`;
    const members =
      member('depth', 'memory', 'Tells how deep the proof goes.') +
      member('verify', 'memory', 'Tells whether a proof leads to the root.');
    const library = (body: string) => `/// @dev Merkle proofs.\nlibrary Proofs {\n${body}}\n`;
    const project = await Project.create(
      { 'Proofs.sol': library(members) },
      { 'Proofs.sol': library(members + member('verifyCalldata', 'calldata')) },
      () => 'Variant of {verify} that reads calldata.',
    );
    expect((await project.suggest()).suggestions).toMatchObject([
      { summary: 'Variant of {verify} that reads calldata.', reference: { symbol: 'Proofs.verify' } },
    ]);
    expect(project.writer.tasks[0]?.references[0]?.name).toBe('Proofs.verify');
  });

  const vocabulary = new Vocabulary(['Wallet.send', 'def send(self, to_address, amount): raise TokenError(ERC20, 30)']);
  const reference = {
    language: 'python',
    path: null,
    kind: null,
    code: '',
    name: 'Wallet.burn',
    summary: 'Burn coins.',
    parameters: [{ name: 'owner' }],
  };
  test.each([
    ["Send the wallet's ERC-20 tokens to `to_address` within 30 days, or return None.", []],
    ['Raises TokenErrors.', []],
    ['Send to from_address.', ['from_address']],
    ['Raise a WalletError.', ['WalletError']],
    ['Send `value` through Stripe, as JSON.', ['value', 'Stripe', 'JSON']],
    ['Send with flush() after 60 days.', ['flush', '60']],
    ['Burn the amount that the owner has.', ['Burn', 'owner']],
  ])('%s', (text, foreign) => {
    expect(foreignNames(text, vocabulary, [reference])).toEqual(foreign);
  });
});

test.each([
  ['Tell whether the cart is abandoned.', 'Cart.is_abandoned', true],
  ['Gets the user name.', 'getUserName', true],
  ['Returns the total of the cart.', 'Cart.total', true],
  ['Parse the given HTTP headers.', 'parse_http_header', true],
  ['Sum the prices after discounts.', 'Cart.total', false],
])('"%s" of %s repeats its name: %s', (text, name, repeats) => {
  expect(repeatsName(text, [name])).toBe(repeats);
});

test('a run that is sure of nothing says how to see more', async () => {
  const project = await Project.create({ 'old.py': '' }, { 'a.py': fn('sort') }, () => ({ confidence: 0.7 }));
  expect((await project.run('suggest')).stdout).toContain('Nothing to suggest. Add --all');
});

test('weak text is held back, and --all lets through all but the unfinished', async () => {
  const said = {
    rank: 'Rank.',
    sort: { confidence: 0.05 },
    loop: { complete: false },
    mute: '',
    echo: 'Keep the rows that matter.',
    first: { text: 'Order the rows.', confidence: 0.95 },
    second: 'Order the rows.',
  };
  const project = await Project.create(
    { 'old.py': fn('keep', 'Keep the rows that matter.').replace('def keep', 'def sift') },
    {
      'a.py': Object.keys(said)
        .map((name) => fn(name))
        .join(''),
    },
    ({ name }) => said[name as keyof typeof said],
  );
  const never = { loop: 'no-text', mute: 'no-text', first: 'suggested' };
  expect(await project.outcomes()).toEqual({
    ...never,
    rank: 'repeats-name',
    sort: 'unsure',
    echo: 'unsure',
    second: 'unsure',
  });
  expect(await project.outcomes('--all')).toEqual({
    ...never,
    rank: 'suggested',
    sort: 'suggested',
    echo: 'suggested',
    second: 'suggested',
  });
});

test("a parameter takes the project's own description where its name and type match, and never filler", async () => {
  const documented = `/**
 * Loads a user's orders.
 *
 * @param userId - The key of the account.
 * @param limit - How many orders to load.
 */
export function loadOrders(userId: string, limit: number): void {}
`;
  const added =
    'export function loadCarts(userId: string, limit: Page, name: string): void {\n  check(userId);\n  fill(limit, name);\n}\n';
  const project = await Project.create(
    { 'a.ts': documented, '.github/docwren.yml': 'sections: [parameters]' },
    { 'b.ts': added },
    (_, field) => field && { limit: 'Where to stop reading.', name: 'The name.' }[field.name ?? ''],
  );
  const text = (await project.suggest()).suggestions[0]?.edit?.text;
  expect(text).toContain('@param userId - The key of the account.');
  expect(text).toContain('@param limit - Where to stop reading.');
  expect(text).not.toContain('@param name');
});

test("a parameter does not take a description that is about another function's purpose", async () => {
  const documented =
    '/**\n * Makes a directory.\n *\n * @param path - Where the directory goes.\n */\nexport function mkdir(path: string): void {}\n';
  const project = await Project.create(
    { 'a.ts': documented, '.github/docwren.yml': 'sections: [parameters]' },
    { 'b.ts': 'export function open(path: string): void {\n  check(path);\n  read(path);\n}\n' },
    (_, field) => field && 'What to read.',
  );
  expect((await project.suggest()).suggestions[0]?.edit?.text).toContain('@param path - What to read.');
});

test.each([
  ["Get this queue's size.", 'def size(self):', 'Queue.size'],
  ['Push a task.', 'def push(self, task):', 'Queue.push'],
])('"%s" says no more than the declaration', async (summary, head, symbol) => {
  const source = `class Queue:\n    """Holds work."""\n\n    ${head}\n        self.lock()\n        return self.flush()\n`;
  const project = await Project.create({}, { 'a.py': source }, () => summary);
  expect(await project.outcomes()).toMatchObject({ [symbol]: 'repeats-name' });
});

test('nor does the keyword that declares it', async () => {
  const change = { 'a.sol': 'struct Range {\n    uint40 start;\n    uint40 end;\n}\n' };
  const project = await Project.create({}, change, () => 'Range struct.');
  expect(await project.outcomes()).toMatchObject({ Range: 'repeats-name' });
});

test('a C++ header named .h follows the C++ files', async () => {
  const declared = (name: string, doc = '') => `${doc && `//! ${doc}\n`}int ${name}(int count);\n`;
  const documented = ['add', 'drop', 'find', 'keep', 'move']
    .map((name) => declared(name, 'Works on the rows.'))
    .join('');
  const header = (body: string) => `namespace rows {\n${body}}\n`;
  const project = await Project.create({ 'a.hpp': header(documented) }, { 'b.h': header(declared('rank')) });
  expect((await project.suggest()).suggestions).toMatchObject([
    { language: 'cpp', edit: { text: expect.stringMatching(/^\/\/! /) } },
  ]);
});

test("a namesake's summary may be taken whole, but not an overload's", async () => {
  const said = 'Drop the rows that nobody reads.';
  const trim = (type: string) =>
    `public int trim(${type} limit) {\n  int kept = count(limit);\n  drop(kept);\n  return kept;\n}\n`;
  const type = (name: string, members: string) => `/** A store. */\npublic class ${name} {\n${members}}\n`;
  const documented = `/** ${said} */\n${trim('int')}/** Cut the rows short. */\n${trim('char').replace('drop', 'cut')}`;
  const project = await Project.create(
    { 'Box.java': type('Box', documented) },
    {
      'Box.java': type('Box', documented + trim('String').replace('count', 'parse')),
      'Bag.java': type('Bag', trim('long')),
    },
    () => said,
  );
  expect(await project.outcomes()).toMatchObject({ 'Box.trim': 'unsure', 'Bag.trim': 'suggested' });
});
