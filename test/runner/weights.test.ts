import { cp, mkdir, mkdtemp, readdir, readFile, rm, symlink, truncate, utimes, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Unavailable } from '../../model-runner/errors.ts';
import type { Progress } from '../../model-runner/protocol.ts';
import { readShippedGraph } from '../../model-runner/weights/manifest.ts';
import { prepareModel } from '../../model-runner/weights/prepare.ts';
import { type ModelSettings, readModelSettings } from '../../model-runner/weights/settings.ts';
import { bytesOf, FILES, type Handler, listen, serveRange, startHub, TINY, VALUES } from './mock-hub.ts';

const SNAPSHOT = 'models--acme--tiny/snapshots/abc123';

let folder: string;
let hub: Awaited<ReturnType<typeof startHub>>;
let progress: Progress[];
let notices: string[];

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'docwren-weights-'));
  hub = await startHub();
  progress = [];
  notices = [];
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
  await rm(folder, { recursive: true });
});

function prepare(env: NodeJS.ProcessEnv = {}, graph = TINY, more: Partial<ModelSettings> = {}): Promise<string> {
  const settings = readModelSettings(
    join(folder, 'home'),
    { HF_ENDPOINT: hub.url, ...env },
    (step) => progress.push(step),
    (text) => notices.push(text),
  );
  return prepareModel(graph, { ...settings, ...more });
}

async function expectWeights(prepared: Promise<string>): Promise<void> {
  expect((await readFile(join(await prepared, 'weights.bin'))).equals(bytesOf(VALUES))).toBe(true);
}

async function writeFiles(into: string, files: Record<string, Buffer | string>): Promise<void> {
  await mkdir(into, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(into, name), bytes);
}

const downloads = () => join(folder, 'home/models', SNAPSHOT);
const ranges = () => hub.weightRequests.map((request) => request.headers.range);
const WEIGHTS = FILES['model.safetensors'] as Buffer;

describe('downloading', () => {
  it('happens once, and reports each step to its end', async () => {
    await expectWeights(prepare());
    await expectWeights(prepare());
    expect(ranges()).toEqual([undefined]);
    const ended = progress.filter(({ done, total }) => done === total).map(({ label }) => label);
    expect(ended).toEqual(['Downloading tiny', 'Preparing tiny']);
    expect(notices).toEqual([`Downloading tiny (1 MB) from ${new URL(hub.url).host}. This is done once.`]);
  });

  it('happens once when two runs start together', async () => {
    await Promise.all([expectWeights(prepare()), expectWeights(prepare())]);
    expect(ranges()).toEqual([undefined]);
    expect(progress.filter(({ label }) => label === 'Preparing tiny')).toHaveLength(1);
    expect(progress.map(({ label }) => label)).toContain('Waiting for another process to prepare tiny');
  });

  it('resumes as long as each connection brings something', async () => {
    hub.serveWeights = (request, response, file) => {
      const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
      response.writeHead(start > 0 ? 206 : 200).end(file.subarray(start, start + 4000));
    };
    await expectWeights(prepare());
    expect(ranges()).toEqual([undefined, 'bytes=4000-', 'bytes=8000-', 'bytes=12000-', 'bytes=16000-']);
  });

  it.each<[string, Handler]>([
    ['honours', serveRange],
    ['ignores', (_, response, file) => response.end(file)],
  ])("continues a killed run's download, and takes its lock, where the hub %s ranges", async (_, handler) => {
    hub.serveWeights = handler;
    await writeFiles(downloads(), { 'model.safetensors.partial': WEIGHTS.subarray(0, 999) });
    await mkdir(join(downloads(), 'model.safetensors.lock'));
    await utimes(join(downloads(), 'model.safetensors.lock'), 0, 0);
    await expectWeights(prepare());
    expect(ranges()).toEqual(['bytes=999-']);
  });

  it.each<[string, Handler]>([
    ['a 503', (_, response) => response.writeHead(503).end()],
    ['a broken connection', (_, response, file) => response.write(file.subarray(0, 500), () => response.destroy())],
  ])('gets past %s', async (_, failure) => {
    hub.serveWeights = (...call) => (hub.weightRequests.length === 1 ? failure : serveRange)(...call);
    await expectWeights(prepare());
  });

  it.each([{ ratelimit: '"resolvers";r=0;t=1' }, { 'retry-after': '1' }])(
    'waits out a 429 with %o',
    async (headers) => {
      hub.serveWeights = (request, response, file) =>
        progress.some(({ label }) => label.startsWith('Waiting 1 s'))
          ? serveRange(request, response, file)
          : response.writeHead(429, headers).end();
      await expectWeights(prepare());
      expect(hub.weightRequests).toHaveLength(2);
    },
  );

  it('says how long the hub wants, when that is too long to wait', async () => {
    const headers = { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() };
    hub.serveWeights = (_, response) => response.writeHead(429, headers).end();
    await expect(prepare()).rejects.toThrow(/HTTP 429.* wait of 3\d{3} s.*HF_TOKEN/);
    expect(hub.weightRequests).toHaveLength(1);
  });

  it('keeps nothing of a file with the wrong hash', async () => {
    hub.serveWeights = (_, response, file) => response.end(Buffer.alloc(file.length));
    await expect(prepare()).rejects.toThrow(/expected SHA-256.*Try again/);
    expect(await readdir(downloads())).toEqual(['tokenizer.json']);
  });

  it('sends HF_TOKEN to the hub, and not to the host that it redirects to', async () => {
    const storage = await startHub();
    hub.serveWeights = (request, response) => response.writeHead(302, { location: storage.url + request.url }).end();
    await expectWeights(prepare({ HF_TOKEN: 'made-up' })).finally(storage.close);
    const tokens = [hub, storage].map(({ weightRequests }) => weightRequests[0]?.headers.authorization);
    expect(tokens).toEqual(['Bearer made-up', undefined]);
  });

  it('goes through HTTP_PROXY', async () => {
    const server = createServer();
    const tunnels = new Set<string>();
    server.on('connect', (request, socket) => {
      tunnels.add(`http://${request.url}`);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const upstream = connect(Number(new URL(hub.url).port), '127.0.0.1').on('error', () => socket.destroy());
      socket.on('error', () => upstream.destroy());
      socket.pipe(upstream).pipe(socket);
    });
    const proxy = await listen(server);
    vi.stubEnv('HTTP_PROXY', proxy.url);
    await expectWeights(prepare()).finally(proxy.close);
    expect([...tunnels]).toEqual([hub.url]);
  });

  it.each([
    ['HF_HOME', 'hf/hub'],
    ['HF_HUB_CACHE', 'hf'],
  ])('shares the cache that %s names', async (variable, cache) => {
    await prepare({ [variable]: join(folder, 'hf') });
    expect((await readdir(join(folder, cache, SNAPSHOT))).sort()).toEqual(['model.safetensors', 'tokenizer.json']);
    await rm(join(folder, 'home'), { recursive: true });
    await expectWeights(prepare({ [variable]: join(folder, 'hf'), HF_HUB_OFFLINE: '1' }));
  });
});

describe('a large download', () => {
  const large = { keptDownloadBytes: 100 };

  it.each(['home/models', 'shared'])('is deleted from %s once it is prepared, even by a later run', async (cache) => {
    const env = { HF_HUB_CACHE: join(folder, cache) };
    hub.serveWeights = (_, response) => response.writeHead(404).end();
    await expect(prepare(env, TINY, large)).rejects.toThrow(/HTTP 404/);
    hub.serveWeights = serveRange;
    await expectWeights(prepare(env, TINY, large));
    expect(await readdir(join(folder, cache, SNAPSHOT))).toEqual([]);
    await expectWeights(prepare({ ...env, HF_HUB_OFFLINE: '1' }, TINY, large));
  });

  it("is left alone if it is the user's", async () => {
    await writeFiles(join(folder, 'shared', SNAPSHOT), FILES);
    await expectWeights(prepare({ HF_HUB_CACHE: join(folder, 'shared') }, TINY, large));
    expect(await readdir(join(folder, 'shared', SNAPSHOT))).toHaveLength(2);
  });

  it('is not begun without room for the prepared weights too', async () => {
    const call = prepare({}, { ...TINY, manifest: { ...TINY.manifest, weightsSize: 9e15 } });
    await expect(call).rejects.toThrow(/tiny needs 9000000.0 GB of disk.* has .*Free some space/);
    await expect(call).rejects.toBeInstanceOf(Unavailable);
    expect([ranges(), notices]).toEqual([[], []]);
  });
});

describe('DOCWREN_MODELS', () => {
  it.each(['tiny', 'acme/tiny', SNAPSHOT])('may hold the files in %s, and is not written to', async (place) => {
    const offline = join(folder, 'offline');
    await writeFiles(join(offline, place), FILES);
    const before = await readdir(offline, { recursive: true });
    await expectWeights(prepare({ DOCWREN_MODELS: offline }));
    expect(await readdir(offline, { recursive: true })).toEqual(before);
    expect(ranges()).toEqual([]);
  });

  it("may be a copy of another machine's prepared models", async () => {
    await prepare();
    await cp(join(folder, 'home/models/prepared'), join(folder, 'copy/prepared'), { recursive: true });
    await rm(join(folder, 'home'), { recursive: true });
    await expectWeights(prepare({ DOCWREN_MODELS: join(folder, 'copy') }));
    expect(await readdir(folder)).toEqual(['copy']);
  });

  it.each([
    [{}, /lacks model\.safetensors of acme\/tiny.*hf download/],
    [{ 'model.safetensors': WEIGHTS.subarray(0, 100) }, /model\.safetensors is truncated: 100 of.*Replace it/],
    [{ 'model.safetensors': Buffer.alloc(WEIGHTS.length) }, /model\.safetensors is damaged.*Replace it/],
  ])('is refused when incomplete (%#)', async (files, message) => {
    await writeFiles(join(folder, 'tiny'), { 'tokenizer.json': '{}', ...files });
    await expect(prepare({ DOCWREN_MODELS: folder })).rejects.toThrow(message);
    expect(ranges()).toEqual([]);
  });
});

describe('preparing', () => {
  it("replaces an older version and a killed run's remains, without downloading again", async () => {
    await mkdir(`${await prepare()}.partial`);
    await expectWeights(prepare({}, { ...TINY, manifest: { ...TINY.manifest, folder: 'tiny-rotated-bbbb' } }));
    expect(await readdir(join(folder, 'home/models/prepared'))).toEqual(['tiny-rotated-bbbb']);
    expect(ranges()).toHaveLength(1);
  });

  it.each([
    ['360m', 'rotated', '249cf23c8a54'],
    ['360m', 'blockwise', 'e05da9aa1b92'],
    ['135m', 'rotated', '9752b1694c3c'],
    ['135m', 'blockwise', '5f9fefbd8345'],
    ['minilm', 'rotated', '47d7d2d94e14'],
    ['minilm', 'blockwise', '0991ef42bea2'],
  ] as const)('finds %s %s where version 0.1.0 prepared it', async (id, kernel, fingerprint) => {
    expect((await readShippedGraph(id, kernel)).manifest.folder).toBe(`${id}-${kernel}-${fingerprint}`);
  });

  it('reports a truncated file, with a remedy that works', async () => {
    const prepared = await prepare();
    await truncate(join(prepared, 'weights.bin'), 10);
    await expect(prepare()).rejects.toThrow(`truncated or damaged: 10 of 16384 bytes. Delete the folder ${prepared}`);
    await rm(prepared, { recursive: true });
    await expectWeights(prepare());
  });
});

describe('a first use that cannot work', () => {
  it('has no network', async () => {
    await hub.close();
    await expect(prepare()).rejects.toThrow(/Could not download.*ECONNREFUSED.*DOCWREN_MODELS/);
  });

  it('is refused by the hub', async () => {
    hub.serveWeights = (_, response) => response.writeHead(401).end();
    await expect(prepare()).rejects.toThrow(/HTTP 401.*HF_TOKEN/);
  });

  it('has a proxy that is no URL', async () => {
    vi.stubEnv('HTTP_PROXY', 'not a url');
    await expect(prepare()).rejects.toThrow(/HTTP_PROXY is not a URL/);
  });

  it('has a mirror that is no URL', async () => {
    await expect(prepare({ HF_ENDPOINT: 'mirror' })).rejects.toThrow(/HF_ENDPOINT is not a URL/);
  });

  it('may not go online', async () => {
    await expect(prepare({ HF_HUB_OFFLINE: 'true' })).rejects.toThrow(/Unset HF_HUB_OFFLINE/);
    expect(ranges()).toEqual([]);
  });

  it.runIf(process.platform === 'linux')('fills the disk', async () => {
    await mkdir(downloads(), { recursive: true });
    await symlink('/dev/full', join(downloads(), 'model.safetensors.partial'));
    await expect(prepare()).rejects.toThrow(/disk is full.*needs 1 MB.*DOCWREN_HOME/);
  });

  it('has a file for its home', async () => {
    await writeFile(join(folder, 'home'), '');
    await expect(prepare()).rejects.toThrow(/Could not store the model.*DOCWREN_HOME/);
  });
});
