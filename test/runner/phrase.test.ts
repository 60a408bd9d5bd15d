import { describe, expect, it } from 'vitest';
import { findForeignWords } from '../../model-runner/writing/foreign-words.ts';
import { PhraseBuilder, type PhraseRules } from '../../model-runner/writing/phrase.ts';

const CONTROL = '<end>';

/** Plays a model that says the pieces between bars. In `a/b` it gives `a` 0.6 and `b` 0.4. */
function phraseFrom(script: string, rules: Partial<Omit<PhraseRules, 'barred'>> = {}, barred: string[] = []) {
  const steps = script.split('|').map((step) => step.split('/'));
  const pieces = [...new Set([CONTROL, ...steps.flat()])];
  const builder = new PhraseBuilder(
    { decode: (tokens) => tokens.map((token) => pieces[token]).join(''), controlTokens: new Set([0]) },
    { opening: '', maxTokens: 40, ...rules, barred: new Set(barred.map((piece) => pieces.indexOf(piece))) },
  );
  for (const step of steps) {
    const logits = Float32Array.from(pieces, (piece) => [Math.log(0.6), Math.log(0.4)][step.indexOf(piece)] ?? -50);
    if (builder.next(logits) === null) return builder.phrase;
  }
  throw new Error('the phrase did not end');
}

describe('a phrase', () => {
  it.each([
    [' Sums|.| Then', 'Sums.'],
    [' Sums|\n', 'Sums'],
    [' Sums|\r', 'Sums'],
    [` Sums|${CONTROL}`, 'Sums'],
    [' Why|?| So', 'Why?'],
    [' Uses| os|.|path| 1|.|5|.| Then', 'Uses os.path 1.5.'],
    [' Sorts|,| e|.|g|.| names|.|\n', 'Sorts, e.g. names.'],
    [' Joins| with| "|.|"| marks|.| Then', 'Joins with "." marks.'],
    [' Calls| save|!| twice|\n', 'Calls save! twice'],
    [' Sums|\u001b|\u2028|it|\n', 'Sums it'],
    ['\n/ Sums|\n', 'Sums'],
  ])('ends %j as %j', (script, text) => {
    expect(phraseFrom(script)).toMatchObject({ text, complete: true });
  });

  it('keeps its opening whole', () => {
    expect(phraseFrom('imum/ returns| it|\n', { opening: 'Max' }).text).toBe('Max returns it');
  });

  it('starts with one of its starters, at no cost to its confidence', () => {
    // The pieces are numbered as they appear, after the control token.
    const phrase = phraseFrom(' int/ The| count|\n', { starters: [2] });
    expect(phrase).toMatchObject({ text: 'The count', confidence: expect.closeTo(1) });
  });

  it('is incomplete when cut, but not when it ends at the limit', () => {
    expect(phraseFrom(' a| b| c', { maxTokens: 2 })).toMatchObject({ text: 'a b', complete: false });
    expect(phraseFrom(' a| b|\n', { maxTokens: 2 })).toMatchObject({ text: 'a b', complete: true });
  });

  it.each([' a|', ' a| b| c|', ' a| b| c| d| e| f|'])('is cut when it loops on %j', (loop) => {
    const { text, complete } = phraseFrom(loop.repeat(20));
    expect([complete, text.split(' ').length < 13]).toEqual([false, true]);
  });

  it('takes the next best to a barred word, and is less sure for it', () => {
    expect(phraseFrom(' Gets/ Sets| it|\n').confidence).toBeCloseTo(Math.sqrt(0.6));
    const steered = phraseFrom(' Gets/ Sets| it|\n', {}, [' Gets']);
    expect(steered).toMatchObject({ text: 'Sets it', confidence: expect.closeTo(Math.sqrt(0.4)) });
    expect(phraseFrom(' For|get/m|\n', {}, ['get']).text).toBe('Forget');
  });
});

describe('foreign words', () => {
  it.each([
    ['Pool.setTimeout', 'Pool.getTimeout', 'Gets the timeout of the pool.', ['Gets']],
    ['remove_entry', 'add_entry', 'Adds entries to the list.', ['Adds']],
    ['SpannerHook.get_conn', 'TranslateHook.get_conn', 'Gets a connection to Translate.', ['Translate']],
    ['load', 'save', 'Writes `out_path` as JSON.', ['out_path']],
    ['Queue.empty', 'Stack.is_empty', 'Whether it is empty.', []],
    ['Shop.copy', 'Cart.copy', 'Copies it.', []],
  ])('for %s beside %s', (own, name, summary, expected) => {
    expect(findForeignWords(own, [{ path: null, name, code: 'f(out_path)', summary }])).toEqual(expected);
  });
});
