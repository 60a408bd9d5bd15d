import { groupBy, type SummaryReport, type SymbolSummary } from '../review/index.ts';
import { unreadFiles } from './left-out.ts';
import { code, counted, linkTo, MAX_BODY, prose } from './markdown.ts';

export interface Revisions {
  repositoryUrl: string;
  mergeBase: string;
  head: string;
}

const VERBS: Record<SymbolSummary['change'], string> = {
  added: 'Added',
  changed: 'Changed',
  removed: 'Removed',
  renamed: 'Renamed',
  moved: 'Moved',
  present: 'Has',
};
const MODEL_MARK = '†';
/** For the marker and the line on what did not fit. */
const RESERVED = 200;

/** The answer to `/summarize`. Schema changes come first, so that the size limit never cuts them for a symbol. */
export function summaryText(report: SummaryReport, revisions: Revisions, subject?: string): string {
  const { repositoryUrl, head } = revisions;
  const schema = report.schema.map(
    ({ path, line, text }) => `- In ${linkTo(path, repositoryUrl, { commit: head, path, line })}: ${prose(text)}`,
  );
  const files = [...groupBy(report.symbols, ({ path }) => path)];
  const items = [
    ...headed('**Database schema**', schema),
    ...files.flatMap(([path, symbols]) =>
      headed(
        code(path),
        symbols.map((symbol) => symbolItem(symbol, revisions)),
      ),
    ),
  ];
  if (items.length === 0) items.push('\nNo function, type or SQL statement changed in the files that docwren reads.');

  const asOf = `as of [${code(head.slice(0, 7))}](${repositoryUrl}/commit/${head})`;
  const isChange = report.symbols.every(({ change }) => change !== 'present');
  const title = `### ${isChange ? `What changed${subject ? ` in ${code(subject)}` : ''}` : 'Unchanged here'}, ${asOf}`;
  const notes = unreadFiles(report.skipped);
  if (report.symbols.some(({ source }) => source === 'model')) {
    notes.push(`<sub>${MODEL_MARK} Written by a model. Other descriptions are the code's own comments.</sub>`);
  }
  let room = MAX_BODY - RESERVED - title.length - notes.join('\n\n').length;
  const shown = items.filter((item) => {
    room -= item.length + 1;
    return room >= 0;
  });
  if (shown.length < items.length) {
    notes.unshift(`${counted(items.length - shown.length, 'more change')} did not fit in one comment.`);
  }
  return [[title, ...shown].join('\n'), ...notes].join('\n\n');
}

function headed(heading: string, items: string[]): string[] {
  return items.map((item, index) => (index === 0 ? `\n${heading}\n\n${item}` : item));
}

function symbolItem(entry: SymbolSummary, { repositoryUrl, mergeBase, head }: Revisions): string {
  const { path, symbol, change, range, signature, previous, summary, source, sql } = entry;
  const location = { commit: change === 'removed' ? mergeBase : head, path, line: range.startLine };
  const was = [
    ...(previous && previous.symbol !== symbol ? [code(previous.symbol)] : []),
    ...(previous && previous.path !== path ? [`in ${code(previous.path)}`] : []),
  ];
  const origin = was.length > 0 ? ` (was ${was.join(' ')})` : '';
  const description = summary ? `: ${prose(summary)}${source === 'model' ? ` ${MODEL_MARK}` : ''}` : '';
  const details = sql.map((effect) => `SQL: ${prose(effect)}`);
  if (previous && previous.signature !== signature) details.unshift(`${code(previous.signature)} → ${code(signature)}`);
  else if (change === 'present' || (!summary && change === 'added')) details.unshift(code(signature));
  const line = `- ${VERBS[change]} ${linkTo(symbol, repositoryUrl, location)}${origin}${description}`;
  return [line, ...details].join('\n  - ');
}
