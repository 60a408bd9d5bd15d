import { open, rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { RunnerError, rootCause } from '../errors.ts';
import { sha256Of, sizeOf, withLock } from './files.ts';
import type { HubFile, Source } from './manifest.ts';
import type { ModelSettings } from './settings.ts';

/** Tries in a row that bring no new bytes. */
const MAX_FRUITLESS_TRIES = 3;
const RETRY_DELAY_MS = 400;
const SILENCE_TIMEOUT_MS = 60_000;
const OFFLINE_REMEDY = 'To work offline, set DOCWREN_MODELS to a folder that holds the models.';

/** A failure of the network or the hub that another try may get past. */
class Interruption extends Error {}

interface Transfer {
  url: string;
  partial: string;
  size: number;
  token: string | null;
  dispatcher: Dispatcher;
  onBytes(done: number): void;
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
    const dispatcher = openDispatcher();
    await completeTransfer({ url, partial, size: file.size, token: settings.token, dispatcher, onBytes }).finally(() =>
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

function openDispatcher(): Dispatcher {
  try {
    return new EnvHttpProxyAgent({ headersTimeout: SILENCE_TIMEOUT_MS, bodyTimeout: SILENCE_TIMEOUT_MS });
  } catch {
    throw new RunnerError('HTTPS_PROXY or HTTP_PROXY is not a URL.', 'Write it as http://host:port.');
  }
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
      if (fruitless === MAX_FRUITLESS_TRIES) {
        throw new RunnerError(
          `Could not download ${transfer.url}: ${error.message}.`,
          `Check the network, HTTPS_PROXY and HF_ENDPOINT, and try again: the download resumes. ${OFFLINE_REMEDY}`,
        );
      }
      await sleep(RETRY_DELAY_MS * fruitless);
    }
  }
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
  if (response.status === 429 || response.status >= 500) throw new Interruption(`HTTP ${response.status}`);
  if (!response.ok || response.body === null) {
    throw new RunnerError(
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
