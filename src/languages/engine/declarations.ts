import { MAX_SCOPE_DEPTH } from '../limits.ts';
import { reportProgress } from '../progress.ts';
import type { SymbolKind } from '../symbol.ts';
import type { Capture, Declaration, Description, Placement, Rules, Site } from './rules.ts';
import type { Source } from './source.ts';
import type { Span, SyntaxNode } from './syntax-tree.ts';

const CALLABLE_KINDS: readonly SymbolKind[] = ['function', 'method', 'constructor', 'modifier'];

export function isCallable(kind: SymbolKind | null): boolean {
  return kind !== null && CALLABLE_KINDS.includes(kind);
}

/** A symbol or a scope, described and located. */
export interface Found extends Declaration {
  description: Description;
  parent: Found | null;
  /** Those that it holds directly. */
  members: Found[];
  site: Site;
  placement: Placement;
  /** It holds a syntax error, or recovery from one nearby may have cut it short or put it in the wrong place. */
  unsure: boolean;
}

export const NO_PLACEMENT: Placement = { doc: null, editable: [], slot: null, nearMiss: null, commented: false };

/** Nests the query's captures, and has the language describe each. Null when they nest too deeply. */
export function findDeclarations(captures: Capture[], source: Source, rules: Rules): Found[] | null {
  const all: Found[] = [];
  const open: Found[] = [];
  const firstError = source.tree.nodes[0]?.broken ? firstErrorOffset(source) : Number.POSITIVE_INFINITY;
  let skipUntil = 0;
  for (const capture of captures) {
    const { node, value } = capture;
    if (node.index < skipUntil || node.start === node.end) continue;
    reportProgress();
    while (node.index >= (open.at(-1)?.node.after ?? Number.POSITIVE_INFINITY)) open.pop();
    if (open.length > MAX_SCOPE_DEPTH) return null;
    const parent = open.at(-1) ?? null;

    const { outer, end } = withWrappers(node, source, rules);
    let first = source.tokenAt(outer.start);
    if (first >= source.tokens.length) continue;
    while (source.tokens[first - 1]?.decorator) first--;
    const bodyStartOf = (body?: SyntaxNode) => (body ? source.tokenAt(body.start) : end);
    const decorators = decoratorsBetween(source, first, bodyStartOf(value.field('body') ?? value.named.at(-1)));
    const declaration: Declaration = { node, value, kind: capture.kind, outer, decorators, parent, source };
    const description = rules.describe(declaration);
    const kind = description?.kind === undefined ? capture.kind : description.kind;
    if (!description || isCallable(kind)) skipUntil = node.after;
    if (!description || (kind && !description.name)) continue;

    let head = first;
    while (head < end - 1 && source.tokens[head]?.decorator) head++;
    if (description.startsAt) first = source.tokenAt(description.startsAt.start);
    const body = description.body ?? value.field('body');
    const site: Site = { source, declaration, body, first, head, bodyStart: Math.max(head, bodyStartOf(body)), end };
    const placement = kind ? rules.place(site) : NO_PLACEMENT;
    const unsure = outer.broken || (outer.start > firstError && seemsMisplaced(site, parent));
    const found: Found = {
      node,
      value,
      kind,
      outer,
      decorators,
      parent,
      source,
      description,
      members: [],
      site,
      placement,
      unsure,
    };
    parent?.members.push(found);
    all.push(found);
    open.push(found);
  }
  return all;
}

function withWrappers(node: SyntaxNode, source: Source, rules: Rules): { outer: SyntaxNode; end: number } {
  let outer = node;
  let end = source.tokenAt(node.end);
  while (outer.parent && rules.wrappers?.includes(outer.parent.type)) {
    // One of a list, as in `const a = …, b = …` or Go's `type ( … )`, stands for itself.
    if (outer.previous?.type === ',' || outer.parent.children[1]?.type === '(') break;
    outer = outer.parent;
    if (source.tokens[end]?.text !== ',') end = source.tokenAt(outer.end);
  }
  return { outer, end };
}

/** The decorators of the declaration itself, and not those of its parameters. */
function decoratorsBetween(source: Source, first: number, end: number): string[] {
  const spans = new Set<Span>();
  for (let at = first; at < source.tokens.length; at++) {
    const { decorator, text } = source.token(at);
    if (decorator) spans.add(decorator);
    else if (at >= end || text === '(' || text === '{') break;
  }
  return Array.from(spans, ({ start, end }) => source.text.slice(start, end).replace(/\s+/g, ' '));
}

function firstErrorOffset({ tree }: Source): number {
  return tree.nodes.find((node) => node.type === 'ERROR' || (node.broken && node.start === node.end))?.start ?? 0;
}

/**
 * After an error the parser may have lost a brace or a modifier. The layout is a second witness: a declaration is
 * trusted when it does not run on from skipped text, and is indented as its place in the tree says it should be.
 */
function seemsMisplaced({ source, first, declaration }: Site, parent: Found | null): boolean {
  const token = source.token(first);
  const before = source.tokens[first - 1];
  const indent = source.indentAt(token.start);
  if (before?.stray && (indent === null || (source.linesBetween(before, token) < 2 && !/^[;}]$/.test(before.text)))) {
    return true;
  }
  if (indent === null) return false;
  const holder = declaration.outer.parent;
  if (!parent) return indent !== '' && (!holder?.parent || holder.type === 'ERROR');
  const indentOf = ({ site }: Found) => source.indentAt(source.token(site.first).start);
  const eldest = parent.members[0];
  if (eldest && eldest.outer.parent === holder)
    return eldest.unsure ? indent.length === 0 : indent !== indentOf(eldest);
  return holder?.type === 'ERROR' || (parent.kind !== null && indent.length <= (indentOf(parent)?.length ?? 0));
}
