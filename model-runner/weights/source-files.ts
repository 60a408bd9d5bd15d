import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { RunnerError, Unavailable } from '../errors.ts';
import { sha256Of, shownSize, sizeOf } from './files.ts';
import { bytesOf, type HubFile, type Source } from './manifest.ts';
import { checkRoom } from './room.ts';
import type { ModelSettings } from './settings.ts';

/** Marks a snapshot that docwren began to download, in a cache that other tools may share. */
const OWN_MARK = '.docwren-download';

/** The pinned revision's folder in a Hugging Face cache. */
export function snapshotFolder(cache: string, { repo, revision }: Source): string {
  return join(cache, `models--${repo.replace('/', '--')}`, 'snapshots', revision);
}

/**
 * Returns a folder that holds the model's published files, each checked against its pinned hash. Nothing is downloaded
 * unless there is room for it, and for the bytes that will be `prepared` from it.
 */
export async function obtainSourceFiles(source: Source, settings: ModelSettings, prepared = 0): Promise<string> {
  if (settings.offlineFolder) return findOffline(source, settings.offlineFolder);
  const folder = snapshotFolder(settings.hubCache, source);
  const missing = await checkPresentFiles(source, folder, 'Delete it and try again, to download it afresh.');
  if (missing.length === 0) return folder;
  if (settings.hubOffline) {
    throw new Unavailable(
      `${source.repo} is not in ${settings.hubCache}, and HF_HUB_OFFLINE forbids downloading it.`,
      'Unset HF_HUB_OFFLINE for one run, or set DOCWREN_MODELS to a folder that holds the models.',
    );
  }
  const { download } = await import('./download.ts');
  const label = `Downloading ${basename(source.repo)}`;
  const host = URL.parse(settings.endpoint)?.host;
  if (!host) throw new RunnerError('HF_ENDPOINT is not a URL.', 'Write it as https://host.');
  const total = bytesOf(missing);
  const begun = await Promise.all(missing.map(({ name }) => sizeOf(join(folder, `${name}.partial`))));
  const left = begun.reduce<number>((rest, size) => rest - (size ?? 0), total);
  await checkRoom(source, [
    [settings.hubCache, left],
    [settings.folder, prepared],
  ]);
  if (bytesOf(source.files) > settings.keptDownloadBytes) {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, OWN_MARK), '');
  }
  let [finished, isAnnounced] = [0, false];
  const report = (done: number) => {
    // Not before the first byte, since a mirror may lack the model.
    if (!isAnnounced) settings.onNotice(`${label} (${shownSize(left)}) from ${host}. This is done once.`);
    isAnnounced = true;
    settings.onProgress({ label, done: finished + done, total });
  };
  for (const file of missing) {
    await download(source, file, join(folder, file.name), settings, report);
    finished += file.size;
  }
  return folder;
}

/** Deletes a large model's download. What another tool downloaded is the user's, and stays. */
export async function discardDownload(source: Source, { hubCache }: ModelSettings): Promise<void> {
  const folder = snapshotFolder(hubCache, source);
  if ((await sizeOf(join(folder, OWN_MARK))) === null) return;
  for (const name of [...source.files.map((file) => file.name), OWN_MARK]) {
    // Hugging Face's own client makes links.
    if ((await lstat(join(folder, name)).catch(() => null))?.isFile()) await rm(join(folder, name));
  }
}

async function findOffline(source: Source, offlineFolder: string): Promise<string> {
  const plainFolder = join(offlineFolder, basename(source.repo));
  const names = source.files.map((file) => file.name);
  const command = `hf download ${source.repo} ${names.join(' ')} --revision ${source.revision} --local-dir ${plainFolder}`;
  let lacking = source.files;
  for (const folder of [plainFolder, join(offlineFolder, source.repo), snapshotFolder(offlineFolder, source)]) {
    const missing = await checkPresentFiles(source, folder, 'Replace it with a whole copy of the pinned revision.');
    if (missing.length === 0) return folder;
    if (missing.length < lacking.length) lacking = missing;
  }
  throw new Unavailable(
    `DOCWREN_MODELS (${offlineFolder}) lacks ${lacking.map((file) => file.name).join(', ')} of ${source.repo}.`,
    `Unset it to let docwren download the model, or run: ${command}`,
  );
}

/** Refuses a damaged file, and returns the files that are absent. */
async function checkPresentFiles(source: Source, folder: string, remedy: string): Promise<HubFile[]> {
  const missing: HubFile[] = [];
  for (const file of source.files) {
    const path = join(folder, file.name);
    const size = await sizeOf(path);
    if (size === null) missing.push(file);
    else if (size < file.size) {
      throw new RunnerError(`The model file ${path} is truncated: ${size} of ${file.size} bytes.`, remedy);
    } else if ((await sha256Of(path)) !== file.sha256) {
      throw new RunnerError(`The model file ${path} is damaged, or not from revision ${source.revision}.`, remedy);
    }
  }
  return missing;
}
