import { availableParallelism } from 'node:os';
import { decode, type Repository, type Tree } from '../git/index.ts';
import { roleByText } from '../languages/file-role.ts';
import { languageOf, SourceParser } from '../languages/index.ts';
import { type MinedFile, mine } from './mine.ts';
import type { Source } from './sources.ts';

/** Files in hand for each parser, so that it never waits for git or for the mining of the last one. */
const READ_AHEAD = 8;
/** A parser takes a second to warm up, and is worth that for this much source. */
const BYTES_PER_PARSER = 2_000_000;
/** Beyond this the one thread that mines cannot keep up. */
const MAX_PARSERS = 4;

/** Mines the sources on as many threads as they are worth. A string gives the reason why there was nothing to mine. */
export async function mineSources(
  { repository, parser }: { repository: Repository; parser: SourceParser },
  tree: Tree,
  sources: Source[],
  onMined: (source: Source, file: MinedFile | string) => Promise<void>,
): Promise<void> {
  const worth = Math.floor(sources.reduce((sum, { size }) => sum + size, 0) / BYTES_PER_PARSER);
  const others = Array.from(
    { length: Math.min(worth, availableParallelism(), MAX_PARSERS) - 1 },
    () => new SourceParser(),
  );
  const waiting = sources.toReversed();
  const work = async (parser: SourceParser) => {
    for (let source = waiting.pop(); source; source = waiting.pop()) {
      await onMined(source, await mineSource(repository, parser, tree, source));
    }
  };
  const workers = [parser, ...others].flatMap((each) => Array.from({ length: READ_AHEAD }, () => work(each)));
  try {
    await Promise.all(workers);
  } finally {
    waiting.length = 0;
    await Promise.allSettled(workers);
    await Promise.all(others.map((other) => other.close()));
  }
}

async function mineSource(repository: Repository, parser: SourceParser, tree: Tree, source: Source) {
  const text = decode(await repository.readBlob(source.blob));
  if (text === null) return 'not-utf8';
  const role = source.own ? null : roleByText(text);
  if (role) return role;
  const file = await parser.parse(source.path, text);
  if ('skipped' in file) return file.skipped;
  const sidecar = source.live ? languageOf(source.path)?.sidecar : undefined;
  return mine(sidecar ? await sidecar.attach(file, tree) : file);
}
