// Installs the last commit as a stranger would, and has the 135M do the main job.
// `npm run check:install -- git:24` tries one route on one Node. By default: the tarball and a git URL, on 20 and 24.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { list } from 'tar';
import { run } from '../bench/languages/shell.ts';
import { fromCondaForge, withScratch } from '../bench/languages/tools.ts';
import { PLATFORMS } from '../model-runner/platform.ts';
import { stageExample } from './example.ts';

/** What a stranger would not have: this user's folders, docwren's variables, and those that `npm run` adds. */
const PERSONAL = /^(DOCWREN_(?!THREADS)|XDG_|HF_HOME|HF_HUB_CACHE|npm_|INIT_CWD|NODE_PATH)/;

const asked = process.argv.length > 2 ? process.argv.slice(2) : ['tarball:20', 'tarball:24', 'git:20', 'git:24'];
const installs = asked.map((install) => {
  const [, route, major] = /^(tarball|git):(\d+)$/.exec(install) ?? [];
  assert(route && major, `Give each install as a route and a version of Node, such as git:24, and not as ${install}.`);
  return { route, major };
});

const registry = (await run('npm', ['config', 'get', 'registry'])).trim();
const programs = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
const nodes = new Map<string, string>();
for (const { major } of installs) {
  const isThisOne = process.versions.node.startsWith(`${major}.`);
  nodes.set(major, isThisOne ? dirname(process.execPath) : join(await fromCondaForge(`nodejs=${major}`), 'bin'));
}
for (const name of Object.keys(process.env)) if (PERSONAL.test(name)) delete process.env[name];

await withScratch(async (scratch) => {
  /** An empty home, with a shop to document. Only npm's cache is shared, to spare the registry. */
  function stranger(name: string, node = dirname(process.execPath)) {
    const home = join(scratch, name);
    mkdirSync(home);
    const shop = stageExample(join(scratch, `${name}-shop`));
    mkdirSync(join(shop, '.github'));
    writeFileSync(join(shop, '.github/docwren.yml'), 'model: 135m\n');
    const env = {
      HOME: home,
      PATH: [join(home, 'npm/bin'), node, ...programs].join(delimiter),
      npm_config_prefix: join(home, 'npm'),
      npm_config_registry: registry,
      npm_config_cache: join(scratch, 'npm-cache'),
    };
    return { home, shop, env };
  }

  const clone = join(scratch, 'clone');
  await run('git', ['clone', '--quiet', '.', clone]);
  const first = stranger('first');
  const demo = await run('npm', ['run', 'demo', '--', first.shop, '--all'], { cwd: clone, env: first.env });
  assert.match(demo, /Cart\.total/);
  console.log('ok  npm run demo, in a fresh clone');

  const sources: Record<string, string> = { git: `git+${pathToFileURL(clone)}` };
  if (installs.some(({ route }) => route === 'tarball')) {
    const name = await run('npm', ['pack', '--silent'], { cwd: clone, env: first.env });
    sources.tarball = join(clone, name.trim());
    checkContents(sources.tarball);
    console.log(`ok  npm pack: ${Math.round(statSync(sources.tarball).size / 1e6)} MB`);
  }

  for (const { route, major } of installs) {
    const { home, shop, env } = stranger(`${route}-${major}`, nodes.get(major));
    const sh = (command: string, args: string[], more = {}) =>
      run(command, args, { cwd: shop, env: { ...env, ...more } });
    const install = ['install', '--global', '--no-audit', '--no-fund', '--allow-git=root', sources[route] as string];
    if (route === 'git') await assert.rejects(sh('npm', install), /Run the same command with --install-links/);
    await sh('npm', route === 'git' ? [...install, '--install-links'] : install);

    const offline = { DOCWREN_MODELS: join(first.home, '.cache/docwren/models'), HF_HUB_OFFLINE: '1' };
    assert.match(await sh('docwren', ['suggest', '--all'], offline), /Cart\.total/);
    assert(!existsSync(join(home, '.cache/docwren/models')), 'The offline run made a folder of models.');

    await sh('docwren', ['suggest', '--all', '--write']);
    assert.match(readFileSync(join(shop, 'shop/cart.py'), 'utf8'), /def total\(.*\n +"""\w/);

    const program = `const { check } = await import('docwren'); console.log((await check({ cwd: process.argv[1] })).version)`;
    const imported = await run('node', ['--input-type=module', '-e', program, shop], {
      cwd: join(home, 'npm/lib'),
      env,
    });
    assert.equal(imported.trim(), '1');
    console.log(`ok  Node ${(await sh('node', ['--version'])).trim()}, ${route}: offline, downloading, as a library`);
  }
});

function checkContents(file: string): void {
  const paths: string[] = [];
  list({ file, sync: true, onReadEntry: ({ path }) => void paths.push(path.replace(/^package\//, '')) });
  const wanted = [
    ...PLATFORMS.map((platform) => `vendor/onnxruntime/bin/napi-v6/${platform}/onnxruntime_binding.node`),
    ...['THIRD-PARTY-NOTICES.md', 'licenses/onnxruntime/LICENSE', 'vendor/licenses/tree-sitter-python/LICENSE'],
    'dist/src/library.d.ts',
  ];
  assert.deepEqual(
    wanted.filter((path) => !paths.includes(path)),
    [],
  );
}
