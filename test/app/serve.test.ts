import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readEnvironment } from '../../src/app/environment.ts';
import type { Delivery } from '../github-stand-in/app.ts';
import { GitHubStandIn } from '../github-stand-in/index.ts';
import { type ModelEnv, prepareTestModels } from '../support/models.ts';
import { docwren, idle, metric, type Started } from './process.ts';
import { rendered } from './rendered.ts';

const BEFORE = `def subtotal(items):
    """Add up the price of every item in the cart, before tax."""
    total = 0
    for item in items:
        total += item.price * item.quantity
    return total
`;
const AFTER = `${BEFORE}

def weight(items):
    grams = 0
    for item in items:
        if not item.is_digital:
            grams += item.grams * item.quantity
    return grams / 1000


def cheapest(items, limit):
    in_stock = [item for item in items if item.stock > 0]
    in_stock.sort(key=lambda item: item.price)
    return in_stock[:limit]
`;
/** A twin of `weight`, whose comment is there to be recalled. */
const PARCEL = `def weight(items):
    """Return the total weight of the items that are not digital, in kilograms."""
    grams = 0
    for item in items:
        if not item.is_digital:
            grams += item.grams * item.quantity
    return grams / 1000
`;

/** Python's own view of a module: its syntax tree without the docstrings, and the functions that had one. */
const WITNESS = `
import ast, json, sys
tree = ast.parse(sys.stdin.read())
documented = [node for node in tree.body if ast.get_docstring(node)]
for node in documented:
    del node.body[0]
print(json.dumps({"code": ast.dump(tree), "documented": [node.name for node in documented]}))
`;
const inPython = (input: string) => JSON.parse(execFileSync('python3', ['-c', WITNESS], { input }).toString());

let github: GitHubStandIn;
let home: string;
let models: ModelEnv;
const children: Started[] = [];

beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'docwren-serve-'));
  [github, models] = await Promise.all([GitHubStandIn.start(), prepareTestModels()]);
});
afterAll(async () => {
  for (const child of children) await child.kill();
  await Promise.all([github.close(), rm(home, { recursive: true, force: true })]);
});

function serve(more: Record<string, string> = {}) {
  const started = docwren(['serve'], home, { ...github.environment, ...models, DOCWREN_QUIET_SECONDS: '0', ...more });
  children.push(started);
  return {
    ...started,
    /** Waits until it listens, and sends the App's webhooks there. */
    async listening(): Promise<string> {
      const url = await started.listening();
      github.app.webhookUrl = `${url}/api/github/webhooks`;
      return url;
    },
  };
}

it('reviews with the real model, changes no code, and says nothing twice', { timeout: 400_000 }, async () => {
  const first = serve();
  const url = await first.listening();
  expect(await (await fetch(`${url}/healthz`)).text()).toBe('ok\n');
  const rival = serve();

  const settings = 'model: 135m\nminConfidence: 0\n';
  const repository = github.createRepository({
    'shop/cart.py': BEFORE,
    'shop/parcel.py': PARCEL,
    '.github/docwren.yml': settings,
  });
  const pull = await repository.openPull({ 'shop/cart.py': AFTER });
  const opened = github.app.deliveries.at(-1) as Delivery;
  await idle(url, 200);
  expect(pull.reviews).toHaveLength(1);
  const comments = pull.reviewComments.map(({ body }) => rendered(body));
  expect(comments.flatMap(({ links }) => links)).toContainEqual(expect.stringContaining('/shop/parcel.py#L'));

  expect(await github.app.deliver(opened)).toBe(200);
  await idle(url);
  expect(await metric(url, 'docwren_jobs_total{queue="review",outcome="already-reviewed"}')).toBe(1);

  await pull.applySuggestions();
  const applied = inPython(pull.read('shop/cart.py'));
  expect(applied.code).toBe(inPython(AFTER).code);
  expect(applied.documented).toHaveLength(1 + comments.length);
  await idle(url, 200);
  expect(pull.reviews).toHaveLength(1);

  expect(await rival.ended).toMatchObject({
    code: 2,
    log: expect.stringMatching(/Another process .* set DATABASE_URL/),
  });

  // On SIGTERM the running job ends, and the one that waits for it is stored. Both have been answered with 200.
  github.interceptors.set('reactions/create-for-issue-comment', async (_, proceed) => {
    github.interceptors.clear();
    await pull.say('maintainer', '/summarize');
    github.app.webhookUrl = null;
    first.child.kill('SIGTERM');
    return proceed();
  });
  await pull.say('maintainer', '/summarize');
  expect((await first.ended).code).toBe(0);
  expect(pull.answers).toHaveLength(1);

  // A lock that is left by a dead process is taken over.
  await mkdir(join(home, 'database.lock'));
  await utimes(join(home, 'database.lock'), new Date(), new Date(Date.now() - 9000));
  const second = serve();
  await idle(await second.listening(), 200);
  expect(pull.conversation.map(({ reactions }) => reactions)).toEqual([['eyes'], ['eyes'], []]);
  second.child.kill('SIGINT');
  expect((await second.ended).code).toBe(0);
  expect(github.faults).toEqual([]);
});

it('exits with 2 and one line when it cannot run', async () => {
  expect(await serve({ WEBHOOK_SECRET: '' }).ended).toMatchObject({
    code: 2,
    log: expect.stringMatching(/^docwren: WEBHOOK_SECRET is not set, .*openssl rand .*\n$/),
  });
});

it.each([
  [{ APP_ID: undefined }, /APP_ID is not set\. To register/],
  [{ APP_ID: 'Iv1.abc' }, /not a number.*"App ID"/],
  [{ PRIVATE_KEY: undefined }, /PRIVATE_KEY is not set\. To register/],
  [{ PRIVATE_KEY: 'a key' }, /Cannot read a private key from PRIVATE_KEY\. Set/],
  [{ PRIVATE_KEY: undefined, PRIVATE_KEY_PATH: 'absent.pem' }, /from absent\.pem\. Set/],
  [{ WEBHOOK_SECRET: 'development' }, /Probot's default.*openssl/],
  [{ PORT: 'http' }, /PORT is "http"\. Set/],
  [{ DOCWREN_CLONES_MB: '5 GB' }, /DOCWREN_CLONES_MB is "5 GB"\. Set/],
  [{ LOG_LEVEL: 'loud' }, /LOG_LEVEL is "loud"\. Set/],
  [{ GHE_HOST: 'https://ghe.test' }, /bare host/],
  [{ DATABASE_URL: 'mysql://db.test' }, /no Postgres address/],
])('refuses %j', (change, message) => {
  expect(() => readEnvironment({ ...github.environment, ...change } as NodeJS.ProcessEnv)).toThrow(message);
});

it('refuses a private key that was cut short, and takes one on a single line', () => {
  const { privateKey } = github.app;
  const read = (PRIVATE_KEY: string) => readEnvironment({ ...github.environment, PRIVATE_KEY }).privateKey;
  expect(() => read(privateKey.slice(0, 200) + privateKey.slice(-200))).toThrow('Cannot read a private key');
  expect(read(privateKey.replaceAll('\n', '\\n'))).toBe(privateKey);
});
