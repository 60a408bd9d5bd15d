import { open, rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, fetch, type Headers } from 'undici';
import { RunnerError, rootCause, Unavailable } from '../errors.ts';
import { proxyAgent } from '../http/exchange.ts';
import { sha256Of, sizeOf, withLock } from './files.ts';
import type { HubFile, Source } from './manifest.ts';
import type { ModelSettings } from './settings.ts';

/** Tries in a row that bring no new bytes. */
const MAX_FRUITLESS_TRIES = 3;
const RETRY_DELAY_MS = 400;
/** The hub counts requests over five minutes, so this is two of its windows. */
const MAX_WAIT_SECONDS = 600;
const SILENCE_TIMEOUT_MS = 60_000;
/** The hub itself answers 401 for a repository that it does not have. */
const ABSENT = [401, 403, 404, 410];
const OFFLINE_REMEDY = 'To work offline, set DOCWREN_MODELS to a folder that holds the models.';

/** A failure of the network or the hub that another try may get past. */
class Interruption extends Error {
  constructor(
    message: string,
    /** How long the hub asked to be left alone. */
    readonly waitSeconds = 0,
  ) {
    super(message);
  }
}

interface Transfer {
  url: string;
  partial: string;
  size: number;
  token: string | null;
  dispatcher: Dispatcher;
  onBytes(done: number): void;
  onProgress: ModelSettings['onProgress'];
}

/** Downloads to `path`, which appears only once its hash is right. What a cut-off run left is kept and continued. */
export async function download(
  source: Source,
  file: HubFile,
  path: string,
  settings: ModelSettings,
  onBytes: (done: number) => void,
): Promise<void> {
  await withLock(path, async () => {
    if ((await sizeOf(path)) !== null) return;
    const url = `${settings.endpoint}/${source.repo}/resolve/${source.revision}/${file.name}`;
    const partial = `${path}.partial`;
    const dispatcher = proxyAgent({ headersTimeout: SILENCE_TIMEOUT_MS, bodyTimeout: SILENCE_TIMEOUT_MS });
    const { token, onProgress } = settings;
    await completeTransfer({ url, partial, size: file.size, token, dispatcher, onBytes, onProgress }).finally(() =>
      dispatcher.destroy(),
    );
    if ((await sha256Of(partial)) !== file.sha256) {
      await rm(partial);
      throw new RunnerError(
        `The download of ${url} does not have the expected SHA-256, and was deleted.`,
        'Try again; if it fails the same way, check HF_ENDPOINT and any proxy.',
      );
    }
    await rename(partial, path);
  });
}

async function completeTransfer(transfer: Transfer): Promise<void> {
  let furthest = (await sizeOf(transfer.partial)) ?? 0;
  for (let fruitless = 0; furthest < transfer.size; ) {
    try {
      return await continueTransfer(transfer);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      const reached = (await sizeOf(transfer.partial)) ?? 0;
      fruitless = reached > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, reached);
      if (error.waitSeconds > (fruitless === MAX_FRUITLESS_TRIES ? 0 : MAX_WAIT_SECONDS)) {
        throw new RunnerError(
          `Could not download ${transfer.url}: ${error.message}, and the hub asks for a wait of ${error.waitSeconds} s.`,
          `Try again then, or set HF_TOKEN for a limit of your own: the download resumes. ${OFFLINE_REMEDY}`,
        );
      }
      if (fruitless === MAX_FRUITLESS_TRIES) {
        throw new RunnerError(
          `Could not download ${transfer.url}: ${error.message}.`,
          `Check the network, HTTPS_PROXY and HF_ENDPOINT, and try again: the download resumes. ${OFFLINE_REMEDY}`,
        );
      }
      await waitForHub(error.waitSeconds, transfer);
      await sleep(RETRY_DELAY_MS * fruitless);
    }
  }
}

async function waitForHub(seconds: number, { onProgress }: Transfer): Promise<void> {
  for (let done = 1; done <= seconds; done++) {
    await sleep(1000);
    onProgress({ label: `Waiting ${seconds} s, as the hub asks`, done, total: seconds });
  }
}

/** From `Retry-After`, in seconds or as a date, or else from the `t=` of the hub's `RateLimit` on a 429. */
function askedWait(status: number, headers: Headers): number {
  const limit = status === 429 ? /;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] : undefined;
  const asked = headers.get('retry-after') ?? limit ?? '0';
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : 0;
}

async function continueTransfer({ url, partial, size, token, dispatcher, onBytes }: Transfer): Promise<void> {
  const kept = (await sizeOf(partial)) ?? 0;
  // `fetch` drops the token when a redirect leaves the hub's origin.
  const headers = {
    'accept-encoding': 'identity',
    ...(token && { authorization: `Bearer ${token}` }),
    ...(kept > 0 && { range: `bytes=${kept}-` }),
  };
  const response = await fetch(url, { headers, dispatcher }).catch(interrupt);
  if (response.status === 429 || response.status >= 500)
    throw new Interruption(`HTTP ${response.status}`, askedWait(response.status, response.headers));
  if (!response.ok || response.body === null) {
    throw new (ABSENT.includes(response.status) ? Unavailable : RunnerError)(
      `The hub answered HTTP ${response.status} for ${url}.`,
      `Check HF_TOKEN and HF_ENDPOINT. ${OFFLINE_REMEDY}`,
    );
  }
  // A server may ignore the range and send the whole file.
  let done = response.status === 206 ? kept : 0;
  const output = await open(partial, done > 0 ? 'a' : 'w');
  try {
    const reader = response.body.getReader();
    while (done <= size) {
      const { value } = await reader.read().catch(interrupt);
      if (value === undefined) break;
      await output.appendFile(value);
      done += value.length;
      onBytes(Math.min(done, size));
    }
    await output.sync();
  } finally {
    await output.close();
  }
  if (done < size) throw new Interruption(`it ended after ${done} of ${size} bytes`);
}

function interrupt(error: unknown): never {
  throw new Interruption(rootCause(error));
}
