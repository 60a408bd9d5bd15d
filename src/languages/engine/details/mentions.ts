import type { CodeDetails } from '../../details.ts';
import type { Rules } from '../rules.ts';
import type { Source } from '../source.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { wordOf } from './steps.ts';

const CALL = /^(?:call|(?:\w+_)?call_expression|(?:method|macro)_invocation|invocation_expression|yul_function_call)$/;
const CREATION = /^(?:new|object_creation)_expression$/;
const ARGUMENTS = /argument|^token_tree$|^annotated_lambda$|block$/;
const LITERAL =
  /^(?:integer|float|number|true|false|none|nil|null|boolean|yul_\w+_number)$|(?:int|integer|float|point|number|real|boolean|null)_literal$/;
/** The names at the end of a callee: `b.c` of `a().b.c`. */
const LAST_NAMES = /(?:[\p{L}_$@][\p{L}\p{N}_$]*(?:\??\.|::|\??->|\\)){0,3}[\p{L}_$][\p{L}\p{N}_$]*[!?]?$/u;
const MAX_CALLEE = 200;
const PANIC = /^(?:panic!?|unreachable!|unimplemented!|todo!)$/;
/** Written as calls, though they are part of the language. */
const NO_CALL =
  /^(?:Ok|Err|Some|raise|require|(?:debug_)?assert\w*!?|len|nameof|payable|address|u?int\d*|bytes\d*|string|float\d\d)$/;

type Mentions = Pick<CodeDetails, 'calls' | 'failures' | 'events' | 'literals'>;

/** What these nodes call, fail with, emit and spell out. */
export function mentionsIn(source: Source, nodes: SyntaxNode[], rules: Rules): Mentions {
  const mentions: Mentions = { calls: [], failures: [], events: [], literals: [] };
  for (const node of nodes) {
    const { type } = node;
    const add = (list: keyof Mentions, text: string | undefined) => {
      if (text) mentions[list].push({ text, line: source.lineAt(node.start) });
    };
    if (LITERAL.test(type) && !LITERAL.test(node.parent?.type ?? '')) add('literals', node.line);
    else if (rules.strings.includes(type)) add('literals', wordOf({ text: node.line, literal: node }));
    else if (type === 'emit_statement') add('events', node.field('name')?.text);
    else if (type === 'return_statement' && node.named[0]?.type === 'expression_list') {
      add('failures', /^(?:\w+\.)?[eE]rr[A-Z]\w*$/.exec(node.named[0].named.at(-1)?.text ?? '')?.[0]);
    } else if (CALL.test(type) || CREATION.test(type)) {
      const callee = calleeOf(node);
      if (PANIC.test(callee)) add('failures', 'panic');
      else if (callee === 'Err') add('failures', /^\(\s*((?:\w+::)+[A-Z]\w*)/.exec(node.named.at(-1)?.text ?? '')?.[1]);
      else if (!NO_CALL.test(callee)) add('calls', callee);
    }
  }
  return mentions;
}

function calleeOf(call: SyntaxNode): string {
  const named = call.field('function') ?? call.field('constructor') ?? call.field('method') ?? call.field('name');
  const end = named?.end ?? call.named.find(({ type }) => ARGUMENTS.test(type))?.start ?? call.end;
  const written = call.tree.text.slice(Math.max(call.start, end - MAX_CALLEE), end).trimEnd();
  const bare = written.replace(/(?:::)?<[^()]*>$|\{[^{}]*\}$/, '').replace(/\s*(\??\.)\s*/g, '$1');
  return LAST_NAMES.exec(bare)?.[0] ?? '';
}
