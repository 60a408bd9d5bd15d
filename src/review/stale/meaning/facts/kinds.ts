// A sentence tells what kind of thing a function returns, and its declared result is now another kind.
import { claimsIn, isDenied, quoted, type Rule } from './rule.ts';

/** How prose names each kind, and how the outermost part of a type does. Prose calls any sequence a list. */
const KINDS: [prose: RegExp, type: RegExp][] = [
  [/^(?:true|false|boolean)$/i, /^bool(?:ean)?$/i],
  [/^string$/i, /^(?:&(?:'\w+ )?)?(?:str|string)$/i],
  [
    /^(?:list|array|slice|vector)$/i,
    /^(?:I?(?:Array|ReadOnly)?List|array|Vec|Sequence|I?Collection|I?Enumerable|Iterable|I?Set|tuple)\b|^&?\[|\[\]$/i,
  ],
  [/^(?:dict|dictionary|map)$/i, /^(?:I?Dict(?:ionary)?|(?:Hash|BTree)?Map|Mapping|Record)\b/i],
  [/^(?:integer|int)$/i, /^(?:u?int\d*|long|[iu](?:\d+|size))$/i],
];
const NAMED = String.raw`(?:(?:an?|the)\s+(?:new\s+)?)?(?:\{@code\s+|<\w+>|\`+)?`;
const KIND = String.raw`(?:true|false|boolean|string|list|array|slice|vector|dict|dictionary|map|integer|int|error|Ok|Err)(?=[\`}<,.(]|\s+(?:value|of|if|when|with|that|containing)\b|\s*$)`;
const RETURNED = new RegExp(String.raw`(?<=\breturns?\s+${NAMED})${KIND}`, 'gi');
const GIVEN = new RegExp(`(?<=^${NAMED})${KIND}`, 'gi');

export const kind: Rule = {
  claims: (sentence, before, after) =>
    JSON.stringify(before.symbol?.returns) === JSON.stringify(after.symbol?.returns) || sentence.part === 'parameter'
      ? []
      : claimsIn(sentence, sentence.part === 'result' ? GIVEN : RETURNED).filter((claim) => !isDenied(sentence, claim)),
  refute({ text }, _, { outcomes }) {
    if (!outcomes) return null;
    const { old, now } = outcomes;
    if (old.type === null || now.type === null) return null;
    const instead = now.type ? `now returns ${quoted(now.type)}` : 'now returns nothing';
    // A type of the project's own may hold anything, so only a known kind tells.
    const isKnown = now.type === '' || KINDS.some(([, type]) => type.test(now.type ?? ''));
    if (/^(?:error|ok|err)$/i.test(text))
      return old.isFallible && !now.isFallible && (isKnown || !/err|result|future|poll/i.test(now.type))
        ? { instead }
        : null;
    const [, type] = KINDS.find(([prose]) => prose.test(text)) ?? [];
    const isLost = type?.test(old.type) && !now.type.split(', ').some((one) => type.test(one));
    return isLost && (isKnown || now.type === 'error') ? { instead } : null;
  },
};
