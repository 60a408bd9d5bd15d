import { type Anchor, type Line, type Part, pageOf, type Section, type SummaryReport } from '../review/index.ts';
import { notRead } from './left-out.ts';
import { code, counted, linkTo, MAX_BODY, prose, urlPath } from './markdown.ts';

export interface Revisions {
  repositoryUrl: string;
  mergeBase: string;
  head: string;
}

const MODEL_MARK = '†';
/** For the marker, the headings, the folds and the lines on what did not fit. */
const RESERVED = 4000;

/** A summary in Markdown that fits in one comment. Without `revisions`, its links lead to the files at hand. */
export function summaryText(report: SummaryReport, revisions?: Revisions, subject?: string): string {
  const page = pageOf(report);
  const write = (line: Line) => line.map((part) => partText(part, revisions)).join('');
  const isChange = report.symbols.every(({ change }) => change !== 'present');
  const title = isChange
    ? `What changed${subject ? ` in ${code(subject)}` : ''}`
    : revisions
      ? 'Unchanged here'
      : 'Symbols';
  const asOf =
    revisions && `, as of [${code(revisions.head.slice(0, 7))}](${revisions.repositoryUrl}/commit/${revisions.head})`;
  const top = [`### ${title}${asOf ?? ''}`, ...page.lead.map(write)];
  if (page.sections.length === 0) top.push('Nothing changed.');
  const notes = notRead(report.skipped);

  const room = MAX_BODY - RESERVED - [...top, ...notes].join('\n\n').length;
  const kept = keptWithin(room, page.sections, (line) => `- ${write(line)}`);
  const isModel = (line: Line) => line.some((part) => typeof part === 'object' && 'isModel' in part && part.isModel);
  if ([...kept.keys()].some(isModel)) {
    notes.push(`<sub>${MODEL_MARK} Written by a model, and may be wrong. All else is read from the code.</sub>`);
  }
  return [...top, ...page.sections.flatMap((section) => sectionText(section, kept)), ...notes].join('\n\n');
}

/** The lines that there is room for: those in sight, then in the folds the files, the breaking changes and the rest. */
function keptWithin(length: number, sections: Section[], write: (line: Line) => string): Map<Line, string> {
  const rank = ({ title }: Section) => -['Breaking changes', 'Files'].indexOf(title);
  const folds = sections.toSorted((a, b) => rank(a) - rank(b)).map(({ folded }) => folded);
  const kept = new Map<Line, string>();
  let room = length;
  // At first no list may take more than half of what is left.
  for (const share of [0.5, 1]) {
    for (const lines of [...sections.map(({ shown }) => shown), ...folds]) {
      const floor = room * (1 - share);
      for (const line of lines.filter((one) => !kept.has(one))) {
        const text = write(line);
        if (room - text.length - 1 < floor) break;
        room -= text.length + 1;
        kept.set(line, text);
      }
    }
  }
  return kept;
}

function sectionText({ title, shown, folded, foldLabel }: Section, kept: Map<Line, string>): string[] {
  const list = (lines: Line[]) => lines.flatMap((line) => kept.get(line) ?? []).join('\n');
  const lost = [...shown, ...folded].filter((line) => !kept.has(line)).length;
  const label = shown.length > 0 || title === 'Files' ? foldLabel : `${title}: ${foldLabel}`;
  return [
    ...(shown.length > 0 ? [`**${title}**`, list(shown)] : []),
    ...(list(folded) ? [`<details><summary>${label}</summary>`, list(folded), '</details>'] : []),
    ...(lost > 0
      ? [`${title}: ${counted(lost, 'more line')} did not fit in one comment. \`docwren summarize\` shows all.`]
      : []),
  ];
}

function partText(part: Part, revisions: Revisions | undefined): string {
  if (typeof part === 'string') return part;
  if ('strong' in part) return `**${part.strong}**`;
  if ('aside' in part) return ` <sub>${prose(part.aside)}</sub>`;
  if ('words' in part) return part.isModel ? `<i>${prose(part.words)}</i> ${MODEL_MARK}` : prose(part.words);
  return part.at ? link(part.code, part.at, revisions) : code(part.code);
}

function link(label: string, { path, line = 1, endLine, isOld }: Anchor, revisions: Revisions | undefined): string {
  if (!revisions) return isOld ? code(label) : `[${code(label)}](./${urlPath(path)}#L${line})`;
  const { repositoryUrl, mergeBase, head } = revisions;
  return linkTo(label, repositoryUrl, { commit: isOld ? mergeBase : head, path, line, endLine });
}
