import { describe, expect, test } from 'vitest';
import { draftOf } from '../../src/review/candidate.ts';
import { foreignNames, Vocabulary } from '../../src/review/verify/name-guard.ts';
import { repeatsName } from '../../src/review/verify/plain.ts';
import { Project } from '../support/project.ts';
import { type Script, SURE, UNSURE } from '../support/scripted-writer.ts';
import { pythonFunction as fn } from '../support/sources.ts';

const hook = (service: string, docstring = '') => `class Cloud${service}Hook:
    """Talks to the service."""

    def get_conn(self):${docstring && `\n        """${docstring}"""`}
        client = Client(credentials=self.credentials)
        return client
`;

describe('borrowed names', () => {
  const base = { 'translate.py': hook('Translate', 'Open a connection to Cloud Translate.') };

  test('the wording from the code alone goes out in its place', async () => {
    const project = await Project.create(base, { 'spanner.py': hook('Spanner') }, ({ references }) =>
      references.length > 0 ? 'Open a connection to Cloud Translate.' : 'Open a connection to Cloud Spanner.',
    );
    expect((await project.suggest()).suggestions).toMatchObject([
      { summary: 'Open a connection to Cloud Spanner.', reference: null },
    ]);
  });

  test('one never goes out, even with --all and no other wording', async () => {
    const project = await Project.create(base, { 'spanner.py': hook('Spanner') }, ({ references }) =>
      references.length > 0 ? 'Open a connection to Cloud Translate.' : { complete: false },
    );
    expect(await project.outcomes('--all')).toEqual({ 'CloudSpannerHook.get_conn': 'no-text' });
    expect(project.writer.tasks[0]?.references[0]?.summary).toBe('Open a connection to Cloud Translate.');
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

  const code = 'def send(self, msg, to_address, amount): raise TokenError(ERC20, msg.sender, receiver)';
  const vocabulary = new Vocabulary(
    draftOf({ language: 'python', path: null, kind: 'method', name: 'Wallet.send', code }),
  );
  const reference = {
    name: 'Wallet.burn',
    summary: 'Burn coins.',
    parameters: [{ name: 'owner' }],
  };
  test.each([
    ["Send the wallet's ERC-20 tokens to `to_address` within 30 days, or return None.", []],
    ['Raises TokenErrors.', []],
    ['Send to from_address.', ['from_address']],
    ['Raise a WalletError.', ['WalletError']],
    ['Send `value` through Stripe, as JSON.', ['value']],
    ['Send with flush() after 60 days.', ['flush']],
    ['Send {@link amount} as {@code fee} or {tip}.', ['fee', 'tip']],
    ['Send to msg.sender.', []],
    ['Send to msg.receiver.', ['msg.receiver']],
    ['Send an ISO 8601 date over HTTP, and wait 30 seconds.', []],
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
  const project = await Project.create({ 'old.py': '' }, { 'a.py': fn('sort') }, () => UNSURE);
  expect((await project.run('suggest')).stdout).toContain('Nothing to suggest. Add --all');
});

test('weak text is held back, and --all lets through all but the unfinished', async () => {
  const said = {
    rank: 'Rank the rows.',
    sort: UNSURE,
    loop: { complete: false },
    mute: '',
    lead: 'Here is a summary:',
    first: 'Order the rows by key.',
  };
  const project = await Project.create(
    { 'old.py': '' },
    {
      'a.py': Object.keys(said)
        .map((name) => fn(name))
        .join(''),
    },
    ({ name }) => said[name as keyof typeof said],
  );
  const never = { loop: 'no-text', mute: 'no-text', lead: 'no-text', first: 'suggested' };
  expect(await project.outcomes()).toEqual({
    ...never,
    rank: 'repeats-name',
    sort: 'unsure',
  });
  expect(await project.outcomes('--all')).toEqual({
    ...never,
    rank: 'suggested',
    sort: 'suggested',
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
  ['Push a task and return its ticket as a string.', 'def push(self, task) -> Ticket[String]:', 'Queue.push'],
  ['Initialize a queue with a limit.', 'def open(self, limit):', 'Queue.open'],
  ['Open a GraphQL queue.', 'def open_graphql(self):', 'Queue.open_graphql'],
])('"%s" says no more than the declaration', async (summary, head, symbol) => {
  const source = `class Queue:\n    """Holds work."""\n\n    ${head}\n        self.lock()\n        return self.flush()\n`;
  const project = await Project.create({}, { 'a.py': source }, () => summary);
  expect(await project.outcomes()).toMatchObject({ [symbol]: 'repeats-name' });
});

test.each([
  ['Range struct.', 'repeats-name'],
  ['A range with a start and an end.', 'repeats-name'],
  ['The seconds between two timestamps.', 'suggested'],
])('a type\'s keyword and members are part of its declaration: "%s"', async (summary, outcome) => {
  const change = { 'a.sol': 'struct Range {\n    uint40 start;\n    uint40 end;\n}\n' };
  const project = await Project.create({}, change, () => summary);
  expect(await project.outcomes()).toMatchObject({ Range: outcome });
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

test('an invented name never goes out, and ordinary words do', async () => {
  const pay = (name: string) =>
    `function ${name}(address receiver) {\n    owed[msg.sender] -= 1;\n    owed[receiver] += 1;\n}\n`;
  const said = { pay: 'Pays msg.receiver.', settle: 'Sends an ISO 8601 date over HTTP within 30 seconds.' };
  const change = { 'a.sol': pay('pay') + pay('settle') };
  const project = await Project.create({}, change, ({ name }) => said[name as keyof typeof said]);
  expect(await project.suggest()).toMatchObject({
    suggestions: [{ summary: said.settle }],
    skipped: [{ symbol: 'pay', reason: 'foreign-name', detail: 'The text named msg.receiver.' }],
  });
});

test.each([
  ['Restock the tray to its capacity.', 'suggested'],
  ['Refill the tray.', 'repeats-name'],
])('one new word is enough if it comes from the body: "%s"', async (summary, outcome) => {
  const source = 'def restock(tray):\n    gap = tray.capacity - tray.count\n    tray.count += order(gap)\n';
  const project = await Project.create({}, { 'a.py': source }, () => summary);
  expect(await project.outcomes()).toEqual({ restock: outcome });
});

test('a plain sentence is right for a short function, where the project documents nearly all', async () => {
  const others = (doc?: string) => [...'abcdefghijklmnopqrst'].map((letter) => fn(`${letter}rank`, doc)).join('');
  const outcomeBeside = async (source: string, added = fn('sort')) =>
    (await Project.create({ 'a.py': source }, { 'b.py': added }, () => 'Sort the rows.')).outcomes();
  const documented = others('Order them by their key.');
  expect(await outcomeBeside(documented)).toEqual({ sort: 'suggested' });
  expect(await outcomeBeside(others())).not.toEqual({ sort: 'suggested' });
  const gaps = [...'uvwxyz'].map((letter) => fn(`${letter}rank`)).join('');
  expect(await outcomeBeside(documented + gaps)).toEqual({ sort: 'repeats-name' });
  const long = fn('sort').replace('\n', `\n${'    rows = tidy(rows)\n'.repeat(4)}`);
  expect(await outcomeBeside(documented, long)).toEqual({ sort: 'repeats-name' });
});

test('a summary that is only too plain gets a second try, and one that is good or hopeless does not', async () => {
  const said: Record<string, ReturnType<Script>[]> = {
    rank: ['Put them in order by key.'],
    sift: [UNSURE, UNSURE],
    sort: ['Sort the rows.', 'Sort all rows.', { text: 'Shuffle their ids.', ...UNSURE }, 'Order their ids.'],
  };
  const change = { 'a.py': fn('rank') + fn('sift') + fn('sort') };
  const asked: string[] = [];
  const project = await Project.create({}, change, ({ name, variant }) => {
    asked.push(`${name} ${variant}`);
    return said[name ?? '']?.[variant] ?? UNSURE;
  });
  const { suggestions, skipped } = await project.suggest();
  expect(suggestions.map(({ summary }) => summary).sort()).toEqual(['Order their ids.', 'Put them in order by key.']);
  expect(skipped).toMatchObject([{ symbol: 'sift', reason: 'unsure' }]);
  expect(asked.sort()).toEqual(['rank 0', 'rank 1', 'sift 0', 'sift 1', 'sort 0', 'sort 1', 'sort 2', 'sort 3']);
});

test('of several wordings the likeliest goes out, but for one that is plain or names a stranger', async () => {
  const said = {
    rank: [{ text: 'Order them by key.' }, { text: 'Put them in order.', lean: SURE.lean + 10 }],
    sift: [{ text: 'Drop the empty ones.' }, { text: 'Keep the empty ones.', ...UNSURE }],
    sort: [{ text: 'Sort the rows.', lean: SURE.lean + 10 }, { text: 'Order their ids.' }],
    trim: [{ text: 'Cut to `width`.', lean: SURE.lean + 10 }, { text: 'Cut them short.' }],
  };
  const change = {
    'a.py': Object.keys(said)
      .map((name) => fn(name))
      .join(''),
  };
  const project = await Project.create({}, change, ({ name, variant }) => said[name as keyof typeof said][variant]);
  const { suggestions } = await project.suggest();
  expect(Object.fromEntries(suggestions.map(({ symbol, summary }) => [symbol, summary]))).toEqual({
    rank: 'Put them in order.',
    sift: 'Drop the empty ones.',
    sort: 'Order their ids.',
    trim: 'Cut them short.',
  });
});

test('each parameter and result passes the same gate, and one that fails costs only its own line', async () => {
  const said = {
    rows: 'What to choose from.',
    limit: { text: 'How many to keep.', ...UNSURE },
    seed: 'Feeds `rng_state`.',
  };
  const project = await Project.create(
    { '.github/docwren.yml': 'sections: [parameters, returns]' },
    {
      'a.ts':
        'export function pick(rows: Row[], limit: number, seed: number): Row[] {\n  mix(rows, seed);\n  return rows.slice(0, limit);\n}\n',
    },
    (_, field) => field && (said[field.name as keyof typeof said] ?? { text: 'The winners of', complete: false }),
  );
  expect((await project.suggest()).suggestions[0]?.edit?.text.match(/@.*/g)).toEqual([
    '@param rows - What to choose from.',
  ]);
  expect(project.writer.tasks[0]?.fields.map(({ kind }) => kind)).toEqual([
    'parameter',
    'parameter',
    'parameter',
    'returns',
  ]);
});

test('one failed reply costs one symbol, and the report says why', async () => {
  const failure = 'The model gave no reply.';
  const change = { 'a.py': fn('rank') + fn('sift') };
  const project = await Project.create({}, change, ({ name }) => (name === 'sift' ? { failure } : undefined));
  expect(await project.suggest()).toMatchObject({
    suggestions: [{ symbol: 'rank' }],
    skipped: [{ symbol: 'sift', reason: 'no-text', detail: failure }],
  });
});

describe('a duplicate', () => {
  const BODY = 'pending = self.queue.take(limit)\n        self.store.save(pending)\n        return len(pending)';
  const source = (type: string, name: string, body: string, doc = '') =>
    `class ${type}:\n    """Keeps rows."""\n\n    def ${name}(self, limit):\n${doc && `        """${doc}"""\n`}        ${body}\n`;
  const AUTHORS = 'Save waiting rows, and count them.';
  const MODELS = 'Take pending rows from the queue.';
  const prefersCopies: Script = ({ given }) => (given ? SURE : { text: MODELS, lean: SURE.lean - 10 });

  test("lends its author's comment, which is linked to, unless the discriminator doubts it", async () => {
    const base = { 'disk.py': source('DiskWriter', 'flush', BODY, AUTHORS) };
    const change = { 'net.py': source('NetWriter', 'flush', BODY.replace('self.store', 'await self.store')) };
    const project = await Project.create(base, change, prefersCopies);
    const reference = {
      path: 'disk.py',
      symbol: 'DiskWriter.flush',
      commit: project.git('rev-parse', 'HEAD'),
      line: 4,
    };
    expect((await project.suggest()).suggestions).toMatchObject([{ summary: AUTHORS, reference }]);
    const doubting = await Project.create(base, change, ({ given }) => (given ? UNSURE : MODELS));
    expect((await doubting.suggest()).suggestions).toMatchObject([{ summary: MODELS }]);
  });

  test.each([
    ['of another name', 'drain', BODY, AUTHORS],
    ['with other code', 'flush', 'for row in range(limit):\n            print(row, queue)', AUTHORS],
    ['that names a step of its own', 'flush', BODY.replace('save', 'drop'), AUTHORS],
    ['that names its own class', 'flush', BODY, 'Save the rows of a DiskWriter.'],
  ])('%s lends nothing', async (_, name, body, doc) => {
    const base = { 'disk.py': source('DiskWriter', 'flush', BODY, doc) };
    const project = await Project.create(base, { 'net.py': source('NetWriter', name, body) }, prefersCopies);
    expect((await project.suggest()).suggestions).toMatchObject([{ summary: MODELS }]);
  });

  test('lends to a namesake, but not to an overload', async () => {
    const trim = (type: string) =>
      `public int trim(${type} limit) {\n  int kept = count(limit, rows, cursor);\n  drop(kept, rows);\n  return kept;\n}\n`;
    const type = (name: string, members: string) => `/** A store. */\npublic class ${name} {\n${members}}\n`;
    const documented = `/** Drops what nobody reads. */\n${trim('int')}`;
    const change = { 'Box.java': type('Box', documented + trim('long')), 'Bag.java': type('Bag', trim('int')) };
    const project = await Project.create({ 'Box.java': type('Box', documented) }, change, ({ given }) =>
      given ? SURE : UNSURE,
    );
    expect(await project.outcomes()).toMatchObject({ 'Box.trim': 'unsure', 'Bag.trim': 'suggested' });
  });
});
