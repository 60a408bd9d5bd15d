export interface AstNode {
  nodeType: string;
  src: string;
  name?: string;
  kind?: string;
  visibility?: string;
  documentation?: { text: string } | null;
  nodes?: AstNode[];
}

/** What wallets and explorers read of a contract. */
export interface PublishedDocs {
  userdoc?: unknown;
  devdoc?: unknown;
}

/** The parts of a file's comments that solc should have put in a contract's `userdoc` or `devdoc`, and did not. */
export function unpublished(file: AstNode, contracts: Record<string, PublishedDocs>): string[] {
  return (file.nodes ?? [])
    .filter(({ nodeType }) => nodeType === 'ContractDefinition')
    .flatMap((contract) => {
      const { userdoc, devdoc } = contracts[contract.name ?? ''] ?? {};
      const published = squeezed(stringsIn([userdoc, devdoc]).join(''));
      return [contract, ...(contract.nodes ?? []).filter(isInInterface)].flatMap(({ name, kind, documentation }) =>
        passagesOf(documentation?.text ?? '')
          .filter((passage) => !published.includes(squeezed(passage)))
          .map((passage) => `"${passage}", on ${name || kind}, is in neither userdoc nor devdoc`),
      );
    });
}

/** solc publishes nothing of internal functions, modifiers, structs, enums, `fallback` and `receive`. */
function isInInterface({ nodeType, kind, visibility }: AstNode): boolean {
  if (nodeType === 'EventDefinition' || nodeType === 'ErrorDefinition' || kind === 'constructor') return true;
  return kind === 'function' && (visibility === 'public' || visibility === 'external');
}

/** Each tag's text, less the name that it describes. */
function passagesOf(comment: string): string[] {
  return comment.split(/^[\s*]*@(?:(?:param|return|inheritdoc)\s+\S+|\S+)/m).map((passage) => passage.trim());
}

function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
}

function squeezed(text: string): string {
  return text.replace(/[\s*]/g, '');
}
