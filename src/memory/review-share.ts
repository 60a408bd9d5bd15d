// How much of a large repository a review reads before it writes. The rest waits for the index.
import type { Entry } from './entries.ts';
import { type Focus, nearestFirst } from './nearest.ts';
import type { Source } from './sources.ts';

/** About 130,000 lines, and their comments. */
const REVIEW_BYTES = 5_000_000;
const REVIEW_COMMENTS = 6000;

/** Of the sources that the snapshot lacks, those to parse now. With no focus, all. */
export function sourcesToParse(sources: Source[], isUnseen: (source: Source) => boolean, focus?: Focus): Source[] {
  // History is left out, since its share has a bound of its own.
  const live = sources.filter((source) => source.live);
  const unseenBytes = live.filter(isUnseen).reduce((sum, { size }) => sum + size, 0);
  if (!focus || unseenBytes <= REVIEW_BYTES) return sources.filter(isUnseen);
  // Files that were read before count too, so that a push does not cost another share.
  let budget = REVIEW_BYTES;
  return nearestFirst(live, focus).filter((source) => {
    budget -= source.size;
    return budget >= 0 && isUnseen(source);
  });
}

/** Of the entries that have no vector, those to embed now. With no focus, all. */
export function entriesToEmbed(entries: Entry[], isUnseen: (entry: Entry) => boolean, focus?: Focus): Entry[] {
  const unseen = entries.filter(isUnseen);
  if (!focus || unseen.length <= REVIEW_COMMENTS) return unseen;
  return nearestFirst(entries, focus).slice(0, REVIEW_COMMENTS).filter(isUnseen);
}
