import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../tools.ts';
import type { Documented, Judge, Testimony } from '../types.ts';
import { type AstNode, type PublishedDocs, unpublished } from './solidity-docs.ts';

interface Output {
  errors?: { message: string; sourceLocation?: { file: string } }[];
  sources?: Record<string, { ast: AstNode }>;
  contracts?: Record<string, Record<string, PublishedDocs & { evm: { bytecode: { object: string } } }>>;
}

type Sources = Record<string, { content: string }>;

/** The parts of a syntax tree that a comment shifts or fills. `assignments` holds node ids. */
const NOT_CODE = /^(id|src|nativeSrc|assignments|documentation|exportedSymbols|\w+Locations?)$/;

export const solidity: Judge = {
  language: 'solidity',
  tools: 'solc',
  projects: [
    {
      name: 'openzeppelin',
      source: { registry: 'npm', name: '@openzeppelin/contracts', version: '5.4.0' },
      include: ['**/*.sol'],
      style: 'natspec',
    },
  ],
  async examine({ root, files }) {
    const sources: Sources = {};
    for (const path of files) sources[path] = { content: await readFile(join(root, path), 'utf8') };
    const testimony: Testimony = { code: {}, errors: [], documented: [] };

    // Abstract contracts and internal libraries have no bytecode, so the syntax tree is compared too.
    const parsed = await compile(sources, { stopAfter: 'parsing', outputSelection: { '*': { '': ['ast'] } } });
    for (const [path, { ast }] of Object.entries(parsed.sources ?? {})) {
      testimony.code[path] = digest(JSON.stringify(ast, (key, value) => (NOT_CODE.test(key) ? undefined : value)));
      testimony.documented.push(...documented(ast, path, Buffer.from(sources[path]?.content ?? '')));
    }

    const built = await compile(sources, {
      metadata: { appendCBOR: false },
      optimizer: { enabled: true },
      outputSelection: { '*': { '*': ['evm.bytecode.object', 'userdoc', 'devdoc'] } },
    });
    testimony.errors = (built.errors ?? []).map(({ message, sourceLocation }) => `${sourceLocation?.file}: ${message}`);
    for (const [path, contracts] of Object.entries(built.contracts ?? {})) {
      for (const [name, { evm }] of Object.entries(contracts)) testimony.code[`${path}:${name}`] = evm.bytecode.object;
      const ast = parsed.sources?.[path]?.ast;
      if (ast) testimony.errors.push(...unpublished(ast, contracts).map((problem) => `${path}: ${problem}`));
    }
    return testimony;
  },
  sabotage: (text) => `${text}\ninterface Added {\n/// @param imaginary Not there.\nfunction add() external;\n}\n`,
};

async function compile(sources: Sources, settings: object): Promise<Output> {
  const { default: solc } = await import('solc');
  return JSON.parse(solc.compile(JSON.stringify({ language: 'Solidity', sources, settings })));
}

function documented(parent: AstNode, path: string, source: Buffer): Documented[] {
  return (parent.nodes ?? []).flatMap((node) => {
    const inner = documented(node, path, source);
    if (!node.documentation || node.nodeType === 'VariableDeclaration') return inner;
    const line = source.toString('utf8', 0, Number.parseInt(node.src, 10)).split('\n').length;
    return [{ path, name: node.name || (node.kind ?? ''), line }, ...inner];
  });
}
