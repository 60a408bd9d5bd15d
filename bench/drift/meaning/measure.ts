import type { Runner } from '../../../model-runner/protocol.ts';
import { changeBetween, check, narrowed } from '../../../src/review/index.ts';
import { judge } from '../../../src/review/stale/meaning/rules/judge.ts';
import { gistOf } from '../../../src/review/stale/meaning/sentences.ts';
import type { Clone } from '../clone.ts';
import { type Case, casesOf, keyOf } from './cases.ts';
import { codeShown, isReadAsStale, oneLine, shown } from './labels.ts';
import { drawn, type Project } from './manifest.ts';
import { readMined } from './mine.ts';

const READ_ALONE = 50;
const READ_REWORDINGS = 200;

const verdictOn = ({ task }: Case) => judge({ tasks: [task] })[0];

/** Measures the shipped heads on the test projects. Prints whatever is still to be read. */
export async function measure(projects: { clone: Clone; project: Project }[], runner: Runner) {
  const cases = projects.flatMap(({ project }) => casesOf(project, 'change'));
  const flagged = cases.filter(verdictOn);
  const findings: Case[] = [];
  for (const { clone, project } of projects) {
    for (const one of flagged.filter((one) => one.project === project && one.fate === 'kept'))
      if (await isReported(one, clone, runner)) findings.push(one);
  }
  const alone = projects
    .flatMap(({ project }) => casesOf(project, 'alone'))
    .filter((one) => one.fate === 'kept' && verdictOn(one));
  const corrected = flagged.filter(({ fate }) => fate === 'corrected');
  const mined = projects.map(({ project }) => readMined(project));
  const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
  return {
    'findings on changes': { of: sum(mined.map(({ commits }) => commits)), ...counted('change', findings, findings) },
    'those with an edit': counted(
      'change',
      findings.filter((one) => verdictOn(one)?.replacement),
      [],
    ),
    'findings with paths alone': {
      of: sum(mined.map(({ exhibits }) => exhibits.filter(({ before }) => !before).length)),
      ...counted(
        'alone',
        drawn(alone, READ_ALONE, ({ key }) => key),
      ),
      found: alone.length,
    },
    'clashes that the author corrected': {
      of: cases.filter(({ fate }) => fate === 'corrected').length,
      found: corrected.length,
    },
    "edits that are the author's": editsBesideAuthors(corrected),
    'rewordings read as stale': recall(projects.map(({ project }) => project)),
  };
}

/** Has `check` itself review the commit's file, so that what a structural check reports is not counted here. */
async function isReported({ exhibit, task, clashes }: Case, clone: Clone, runner: Runner): Promise<boolean> {
  const target = narrowed(await changeBetween(clone.repository, `${exhibit.commit}^`, exhibit.commit), [exhibit.path]);
  const { suggestions } = await check(
    { ...clone, settings: { ...clone.settings, meaning: 'changes' } },
    target,
    runner,
  );
  const said = clashes.flatMap(({ claims }) =>
    claims.map(({ start, end }) => oneLine(task.sentence.slice(start, end))),
  );
  return suggestions.some(
    ({ drift }) => drift?.kind === 'meaning-changed' && said.some((words) => drift.fragment.includes(words)),
  );
}

function counted(sample: 'change' | 'alone', found: Case[], toShow = found) {
  const labels = found.map(({ key }) => isReadAsStale(sample, key));
  for (const one of toShow.filter(({ key }) => isReadAsStale(sample, key) === undefined)) {
    const replacement = verdictOn(one)?.replacement;
    console.log(shown(one) + (replacement ? `\n  edit: ${replacement}` : ''));
  }
  return {
    found: found.length,
    read: labels.filter((label) => label !== undefined).length,
    right: labels.filter(Boolean).length,
  };
}

function editsBesideAuthors(corrected: Case[]) {
  const edits = corrected.flatMap((one) => {
    const { start = 0, end = 0, replacement } = verdictOn(one) ?? {};
    const { sentence } = one.task;
    if (!replacement) return [];
    const edited = gistOf({ sentence: sentence.slice(0, start) + replacement + sentence.slice(end) });
    return one.exhibit.after.sentences.some((written) => gistOf(written) === edited);
  });
  return { found: edits.length, right: edits.filter(Boolean).length };
}

/** Of the comments that authors reworded along with their code, drawn past the sieve, how many false ones would be caught. */
function recall(projects: Project[]) {
  const rewordings = projects.flatMap((project) =>
    readMined(project).exhibits.flatMap(({ isSampled, language, before, after }) => {
      if (!isSampled || !before) return [];
      const [old, now] = [before, after].map(({ sentences }) => new Set(sentences.map(gistOf)));
      const went = before.sentences.filter((sentence) => !now?.has(gistOf(sentence)));
      const came = after.sentences.filter((sentence) => !old?.has(gistOf(sentence)));
      const tasks = went.map(({ start: _, ...sentence }) => ({
        ...sentence,
        language,
        oldCode: before.code,
        code: after.code,
      }));
      return tasks[0] ? { key: keyOf(project, tasks[0], 'reworded'), first: tasks[0], tasks, came } : [];
    }),
  );
  const distinct = [...new Map(rewordings.map((one) => [one.key, one])).values()];
  const sample = drawn(distinct, READ_REWORDINGS, ({ key }) => key);
  const unread = sample.filter(({ key }) => isReadAsStale('rewordings', key) === undefined);
  for (const { key, first, tasks, came } of unread) {
    const [was, now] = [tasks, came].map((sentences) => oneLine(sentences.map(({ sentence }) => sentence).join(' | ')));
    const changes = codeShown(first.oldCode, first.code, 0, 1000).match(/[-+]\[.*?\](?= |$)/g) ?? [];
    console.log(`${key} was: ${was}\n  now: ${now}\n  ${oneLine(changes.join(' '), 330)}`);
  }
  const stale = sample.filter(({ key }) => isReadAsStale('rewordings', key));
  return {
    read: sample.length - unread.length,
    of: stale.length,
    found: stale.filter(({ tasks }) => judge({ tasks }).some(Boolean)).length,
  };
}
