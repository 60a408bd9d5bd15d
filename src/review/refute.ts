import type { CodeSymbol } from '../languages/index.ts';
import { bareName } from '../memory/index.ts';

interface Refutation {
  /** Matches the summary, from its verb on. */
  says: RegExp;
  because: string;
  holds(symbol: CodeSymbol, said: RegExpExecArray): boolean;
}

const isFunction = ({ kind }: CodeSymbol) => kind === 'function' || kind === 'method';
const hasResult = ({ returns, yields }: CodeSymbol) => returns.length > 0 || yields !== null;
/** Types that nobody would call true or false. C's `int` is not among them. */
const NO_TRUTH_VALUE = /^&?(?:str|string|float\d*|double|bytes\d*|address|uint256|list|dict|vec|map)\b|\[\]/i;

const REFUTATIONS: Refutation[] = [
  {
    says: /\b(?:the|an?) (?:given|specified|provided|supplied|passed)\b/i,
    because: 'it takes no argument',
    holds: (symbol) => isFunction(symbol) && symbol.parameters.length + symbol.typeParameters.length === 0,
  },
  {
    says: /^returns? (?!to\b|from\b|when\b|once\b|immediately\b)/i,
    because: 'it returns nothing',
    holds: (symbol) => isFunction(symbol) && !hasResult(symbol),
  },
  {
    says: /^sets? (?!up\b|of\b)/i,
    because: 'it takes no argument, and returns a value',
    holds: (symbol) =>
      isFunction(symbol) && symbol.parameters.length === 0 && hasResult(symbol) && !/set/i.test(symbol.name),
  },
  {
    says: /^(?:returns? (?:true|false|whether)|reports? whether)\b/i,
    because: 'its result is no truth value',
    holds: ({ returns }) => returns.length === 1 && NO_TRUTH_VALUE.test(returns[0]?.type ?? ''),
  },
  {
    says: /^(?:returns?|gets?|sets?) (?:the|an?|true|whether)\b/i,
    because: 'it cannot be called',
    holds: ({ kind }) => ['class', 'interface', 'enum', 'contract', 'event', 'error'].includes(kind),
  },
  {
    says: /^(?:emitted|thrown|raised) (?:when|if|on|after)\b/i,
    because: 'it is a function',
    holds: isFunction,
  },
  {
    says: /^implements? (?:the )?[`{[]?(\w+)[`}\]]? interface\b/i,
    because: 'that is its own type',
    holds: ({ container }, [, named]) => bareName(container) === named,
  },
  {
    says: /^implements? (?:the )?\S+ interface\b/i,
    because: 'it is an interface itself',
    holds: ({ kind }) => kind === 'interface',
  },
];

/** What the declaration itself shows to be false in a summary, if anything. */
export function refute(summary: string, symbol: CodeSymbol): string | null {
  const afterName = summary.startsWith(`${symbol.name} `) ? summary.slice(symbol.name.length + 1) : summary;
  for (const { says, because, holds } of REFUTATIONS) {
    const said = says.exec(afterName);
    if (said && holds(symbol, said)) return `The text said "${said[0].trim()}", but ${because}.`;
  }
  return null;
}
