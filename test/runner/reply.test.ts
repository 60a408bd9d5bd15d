import { expect, it } from 'vitest';
import { WrittenReply } from '../../model-runner/generation/reply.ts';

const CONTROL = '<end>';

/** Plays a model that says the pieces between bars. In `a/b` it gives `a` 0.6 and `b` 0.4. */
function replyTo(script: string, task: { maxTokens?: number; variant?: number } = {}) {
  const steps = script.split('|').map((step) => step.split('/'));
  const pieces = [...new Set([CONTROL, ...steps.flat()])];
  const decode = (tokens: number[]) => tokens.map((token) => pieces[token]).join('');
  const reply = new WrittenReply({ decode, controlTokens: new Set([0]) }, [], { maxTokens: 40, ...task });
  for (const step of steps) {
    const logits = Float32Array.from(pieces, (piece) => [Math.log(0.6), Math.log(0.4)][step.indexOf(piece)] ?? -50);
    if (reply.next(logits) !== null) continue;
    const { text, complete, logProbabilities } = reply;
    return { text, complete, logProbabilities };
  }
  throw new Error('the reply did not end');
}

it.each([
  [' Sums|.| Then', 'Sums.'],
  [' Sums|\n', 'Sums'],
  [' Sums|\r', 'Sums'],
  [' Sums| (|all|).\n', 'Sums (all).'],
  [` Sums|${CONTROL}`, 'Sums'],
  [' Why|?| So', 'Why?'],
  [' Uses| os|.|path| 1|.|5|.| Then', 'Uses os.path 1.5.'],
  [' Sorts|,| e|.|g|.| names|.|\n', 'Sorts, e.g. names.'],
  [' Joins| with| "|.|"| marks|.| Then', 'Joins with "." marks.'],
  [' Calls| save|!| twice|\n', 'Calls save! twice'],
  [' Sums|\u001b|\u2028|it|\n', 'Sums it'],
])('a reply ends %j as %j', (script, text) => {
  expect(replyTo(script)).toMatchObject({ text, complete: true });
});

it('a reply is incomplete when cut, but not when it ends at the limit', () => {
  expect(replyTo(' a| b| c', { maxTokens: 2 })).toMatchObject({ text: 'a b', complete: false });
  expect(replyTo(' a| b|\n', { maxTokens: 2 })).toMatchObject({ text: 'a b', complete: true });
});

it.each([' a|', ' a| b| c|', ' a| b| c| d| e| f|'])('a reply is cut when it loops on %j', (loop) => {
  const { text, complete } = replyTo(loop.repeat(20));
  expect([complete, text.split(' ').length < 13]).toEqual([false, true]);
});

it('a variant takes the runner-up at its own close choice, passing over two forms of one word', () => {
  const script = 'Gets/Get| one/ each| item/ row|\n';
  expect([0, 1, 2, 3].map((variant) => replyTo(script, { variant }).text)).toEqual([
    'Gets one item',
    'Gets each item',
    'Gets one row',
    'Gets one item',
  ]);
  const chances = replyTo(script, { variant: 1 }).logProbabilities.map(Math.exp);
  expect(chances).toEqual([0.6, 0.4, 0.6].map((chance) => expect.closeTo(chance)));
});
