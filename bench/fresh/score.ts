import { groupBy } from '../../src/review/index.ts';
import { share } from '../replay/score.ts';
import { AUTHORS, type Entry, type Label } from './sheet.ts';
import { SUMMARY } from './trial.ts';

type Labels = Map<string, Label>;
type Table = Record<string, object>;

/** The normal quantile of a 95% interval. */
const Z = 1.96;

/** The tables of a labelled sheet, by title. A symbol that was `untried` counts only among the reasons. */
export function tablesOf(key: Entry[], labels: Labels): Record<string, Table> {
  const tried = key.filter(({ fate }) => fate !== 'untried');
  const by = (entries: Entry[], field: 'writer' | 'language' | 'repo' | 'fate', rowOf: (some: Entry[]) => object) =>
    Object.fromEntries(
      [...groupBy(entries, (entry) => entry[field])]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, some]) => [name, rowOf(some)]),
    );
  const summaries = (entries: Entry[]) => ({
    suggested: shareWithInterval(entries, ({ fate }) => fate === 'suggested'),
    ...verdicts(entries, labels, (part) => part === SUMMARY),
  });
  const tables: Record<string, Table> = {
    Summaries: by(tried, 'writer', summaries),
    'Descriptions of parameters, results and exceptions': by(tried, 'writer', (entries) =>
      verdicts(entries, labels, (part) => part !== SUMMARY),
    ),
  };
  for (const [writer, entries] of groupBy(key, ({ writer }) => writer)) {
    if (writer === AUTHORS) continue;
    const own = tried.filter((entry) => entry.writer === writer);
    const silent = entries.filter(({ fate }) => fate !== 'suggested');
    tables[`${writer}: summaries by language`] = by(own, 'language', summaries);
    tables[`${writer}: summaries by project`] = by(own, 'repo', summaries);
    tables[`${writer}: why there was no suggestion`] = by(silent, 'fate', (some) => ({
      symbols: some.length,
      languages: [...groupBy(some, ({ language }) => language)].map(([id, { length }]) => `${id} ${length}`).join(', '),
    }));
  }
  return tables;
}

function verdicts(entries: Entry[], labels: Labels, isWanted: (part: string) => boolean) {
  const sentences = entries.flatMap(({ sentences }) => sentences).filter(({ part }) => isWanted(part));
  const given = sentences.flatMap(({ id }) => labels.get(id) ?? []);
  return {
    'worth taking': shareWithInterval(given, (label) => label === 'take'),
    false: shareWithInterval(given, (label) => label === 'false'),
    unlabelled: sentences.length - given.length,
  };
}

/** The interval is Wilson's, which unlike a bootstrap's has a width when none of a few are false. */
function shareWithInterval<T>(items: T[], test: (item: T) => boolean): string {
  const all = items.length;
  if (all === 0) return '';
  const hits = items.filter(test).length;
  const spread = Z * Math.sqrt((hits * (all - hits)) / all + Z ** 2 / 4);
  const [low, high] = [-spread, spread].map((side) => Math.round((100 * (hits + Z ** 2 / 2 + side)) / (all + Z ** 2)));
  return `${share(items, test)} (${low} to ${high})`;
}
