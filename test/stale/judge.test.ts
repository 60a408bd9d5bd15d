import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Repository, WorkingTree } from '../../src/git/index.ts';
import { SourceParser } from '../../src/languages/index.ts';
import { type LanguageModel, openModel } from '../../src/model/index.ts';
import { readFiles } from '../../src/review/change/read-files.ts';
import { symbolChanges } from '../../src/review/change/symbol-changes.ts';
import { suggestionId } from '../../src/review/identity.ts';
import { changeBetween, loadSettings, type SuggestReport } from '../../src/review/index.ts';
import { type DriftOptions, staleComments } from '../../src/review/stale/index.ts';
import { splicesOf } from '../../src/review/stale/meaning/model/rewrite.ts';
import { Project } from '../support/project.ts';
import { FALSE, ScriptedJudge, source, TRUE } from '../support/scripted-judge.ts';

async function changed(meaning: string | null, eol = '\n', after = source('newest', eol)) {
  const settings: Record<string, string> = meaning ? { '.github/docwren.yml': `meaning: ${meaning}\n` } : {};
  const project = await Project.create({ 'a.js': source('oldest', eol), ...settings }, { 'a.js': after });
  const judge = new ScriptedJudge(TRUE);
  await project.serve(judge);
  return { project, judge };
}

describe('through the CLI', () => {
  test('the one suspect sentence is judged and rewritten, and --write leaves it', async () => {
    const { project, judge } = await changed('changes', '\r\n');
    const { suggestions } = await project.suggest('--base', 'main', '--write');
    expect(judge.judged).toEqual([FALSE]);
    expect(suggestions).toMatchObject([
      {
        byModel: true,
        detail: `A model found that the change made this false: “${FALSE}”`,
        drift: { kind: 'meaning-changed', fragment: FALSE, location: { line: 2, column: 20 }, cause: { line: 6 } },
        edit: { line: 2, deleteLines: 1, text: ' * Lists the rows. The newest row comes\r\n' },
      },
    ]);
    expect(project.read('a.js')).toBe(source('newest', '\r\n'));
    expect((await project.run('suggest', '--base', 'main', '--format', 'patch')).stdout).toBe('');

    judge.reply = 'Delete.';
    const checked = await project.run('check', '--base', 'main', '--format', 'json');
    expect(checked.code).toBe(1);
    expect((JSON.parse(checked.stdout) as SuggestReport).suggestions).toMatchObject([
      { id: suggestions[0]?.id, edit: null },
    ]);
  });

  test.each([
    [null, ['suggest', '--base', 'main']],
    ['facts', ['suggest', '--base', 'main']],
    ['changes', ['suggest', '--stale', '--base', 'main']],
    ['always', ['check', '--structure-only', '--base', 'main']],
    ['changes', ['check', 'a.js']],
  ])('with meaning: %s, %j asks no model', async (meaning, args) => {
    const { project, judge } = await changed(meaning);
    expect(await project.json(...args)).toMatchObject({ suggestions: [] });
    expect([judge.sifted, judge.judged]).toEqual([0, []]);
  });

  test('a change that has nothing to do with the comment asks no model', async () => {
    const { project, judge } = await changed('changes', '\n', source('oldest').replace('rows.', '[...rows].'));
    const prepare = vi.spyOn(judge, 'prepare');
    expect(await project.json('check', '--base', 'main')).toMatchObject({ suggestions: [] });
    expect([prepare.mock.calls, judge.sifted]).toEqual([[], 0]);
  });

  test('with meaning: always, paths alone are judged, and get no edit', async () => {
    const { project, judge } = await changed('always');
    const prepare = vi.spyOn(judge, 'prepare');
    const { suggestions } = JSON.parse(
      (await project.run('check', 'a.js', '--model', '135m', '--format', 'json')).stdout,
    );
    expect(prepare.mock.calls[0]?.[0]).toMatchObject({ model: '135m' });
    expect(suggestions).toMatchObject([{ byModel: true, edit: null, drift: { fragment: FALSE, cause: null } }]);
  });
});

describe('in a review', () => {
  async function review(reply: string, options: DriftOptions = {}, own: (model: LanguageModel) => object = () => ({})) {
    const { project, judge } = await changed('changes');
    judge.reply = reply;
    const repository = await Repository.open(project.root);
    const tools = { repository, settings: await loadSettings(new WorkingTree(repository)), parser };
    const model = openModel(judge, {}, {});
    const target = await changeBetween(repository, 'HEAD', null);
    const { pairs } = await readFiles(tools, target, { tests: false });
    const asking = { ...options, judge: { ...tools, model, ...own(model) } };
    return { judge, ...(await staleComments(tools, target, { pairs, changes: symbolChanges(pairs) }, asking)) };
  }
  const parser = new SourceParser();
  afterAll(() => parser.close());

  test.each([
    { id: '3b', fall: 0.5, shift: 0, found: 0 },
    { id: '3b', fall: 20, shift: 0.5, found: 1 },
    { id: '3b', fall: 20, shift: -0.5, found: 0 },
    { id: '360m', fall: 20, shift: -0.5, found: 1 },
    { id: '360m', fall: 0.5, shift: 0.5, found: 0 },
  ])('the $id, with a fall of $fall and a shift of $shift, finds $found', async ({ id, fall, shift, found }) => {
    const score: LanguageModel['score'] = async ([task], { directions = [] } = {}) =>
      [0, 1].map((isNew) => ({
        text: task?.text ?? '',
        complete: true,
        logProbabilities: [-2 + isNew, -1 - isNew * fall],
        state: directions.map(() => isNew * shift),
      }));
    const describe = async () => ({ id, identity: id, isOpen: true });
    const { suggestions, judge } = await review(TRUE, {}, (model) => ({ model: { ...model, describe, score } }));
    expect([suggestions.length, judge.judged.length]).toEqual([found, found]);
  });

  test.each([
    ['repeats the sentence', FALSE],
    ['only rewords it', 'The oldest row comes first, whatever the size.'],
    ['fits the new code no better than the old', 'The row comes first, whatever its size.'],
    ['keeps a false word', 'The newest newest oldest row comes first, whatever its size.'],
    ['names what the code lacks', 'The newest row comes first, whatever its `row_weight`.'],
    ['would end the comment', 'The newest row comes first, whatever its */ size.'],
    ['keeps few of the words', 'Sorts so that we see newest ones early.'],
  ])('the sentence is only quoted when the rewrite %s', async (_, reply) => {
    expect((await review(reply)).suggestions).toMatchObject([{ byModel: true, edit: null }]);
  });

  test('a rewrite that drops markup gets no edit', async () => {
    const sentence = {
      sentence: 'The <b>oldest</b> row comes first.',
      part: 'description',
      name: null,
      start: 0,
    } as const;
    expect(splicesOf(sentence, 'The newest row comes first.')).toEqual([]);
    expect(splicesOf(sentence, 'The <b>oldest</b> row comes last.')).toEqual([{ start: 28, end: 34, text: 'last.' }]);
  });

  test('words that go from two lines leave one comment', async () => {
    const { suggestions } = await review('The newest row wins, whatever its size.');
    expect(suggestions[0]?.edit?.text).toBe(' * Lists the rows. The newest row wins, whatever its size.\n');
  });

  test.each([FALSE, 'oldest'])('what was said under the fragment %j is not judged again', async (fragment) => {
    const said = suggestionId('a.js', `list ${fragment}`, 'stale');
    const { suggestions, skipped, judge } = await review(TRUE, { alreadySaid: (id) => id === said });
    expect([suggestions, judge.judged]).toEqual([[], []]);
    expect(skipped).toMatchObject([{ symbol: 'list', reason: 'already-said' }]);
  });

  test.each([
    [TRUE, [{ byModel: true, edit: { line: 2 } }]],
    ['Delete.', [{ byModel: true, edit: null }]],
    [FALSE, []],
  ])('an endpoint judges with no sieve, and its word %j stands', async (reply, found) => {
    const closed = async () => ({ id: 'endpoint', identity: 'endpoint', isOpen: false });
    const { suggestions, judge } = await review(reply, {}, (model) => ({ model: { ...model, describe: closed } }));
    expect([judge.sifted, judge.judged]).toEqual([0, [FALSE]]);
    expect(suggestions).toMatchObject(found);
  });

  test('work that outlasts the budget is stopped, and the review goes on', async () => {
    const score: LanguageModel['score'] = async (_, options) => {
      options?.signal?.throwIfAborted();
      throw new Error('The model was given no deadline.');
    };
    const { skipped } = await review(TRUE, {}, (model) => {
      const spent = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(AbortSignal.abort());
      onTestFinished(() => spent.mockRestore());
      return { model: { ...model, score } };
    });
    expect(skipped).toMatchObject([{ reason: 'not-judged', detail: 'The time ran out.' }]);
  });

  test('what got no turn is named', async () => {
    const { suggestions, skipped } = await review(TRUE, {}, () => ({ inTurn: async () => false }));
    expect(suggestions).toEqual([]);
    expect(skipped).toEqual([
      { path: 'a.js', symbol: 'list', reason: 'not-judged', line: 1, detail: 'The time ran out.' },
    ]);
  });
});
