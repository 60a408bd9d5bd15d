import { parentPort } from 'node:worker_threads';
import { reportProgress } from './progress.ts';
import { languageOf } from './registry.ts';
import type { ParsedFile, UnparsedFile } from './symbol.ts';

export interface ParseRequest {
  path: string;
  text: string;
  /** Asks for a line about `text`, a snippet in the language of `path`, instead of its symbols. */
  describe?: boolean;
  /** The keys of the symbols whose details are wanted. */
  detailed?: string[];
}

export type ParseReply<Result = ParsedFile | UnparsedFile | string> =
  { result: Result } | { crashed: string } | { cannotLoad: string };

async function answer({ path, text, describe, detailed }: ParseRequest): Promise<ParseReply> {
  let loaded = false;
  try {
    const language = languageOf(path);
    if (!language) throw new Error('no language has its extension');
    const parser = await language.load(path, text);
    loaded = true;
    reportProgress();
    return { result: describe ? (parser.describe?.(text) ?? '') : await parser.parse(path, text, detailed) };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return loaded ? { crashed: message } : { cannotLoad: message };
  }
}

parentPort?.on('message', async (request: ParseRequest) => parentPort?.postMessage(await answer(request)));
