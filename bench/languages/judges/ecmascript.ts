import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ts } from '@ts-morph/common';
import { digest } from '../tools.ts';
import type { Exhibit, Testimony } from '../types.ts';

/** What TypeScript 5's parser sees in JavaScript or TypeScript files, with the doc comments that it attaches. */
export async function parseWithTypeScript({ root, files }: Exhibit) {
  const testimony: Testimony = { code: {}, errors: [], documented: [] };
  const comments: { path: string; text: string }[] = [];
  for (const path of files) {
    const text = await readFile(join(root, path), 'utf8');
    const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
    testimony.code[path] = digest(ts.createPrinter({ removeComments: true }).printFile(file));
    const { diagnostics = [] } = ts.transpileModule(text, { fileName: path, reportDiagnostics: true });
    for (const { messageText } of diagnostics) {
      testimony.errors.push(`${path}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`);
    }
    for (const declaration of declarations(file)) {
      const doc = ts.getJSDocCommentsAndTags(declaration).findLast(ts.isJSDoc);
      if (!doc) continue;
      const name = ts.getNameOfDeclaration(declaration);
      const { line } = file.getLineAndCharacterOfPosition((name ?? declaration).getStart());
      testimony.documented.push({ path, name: name?.getText() ?? 'constructor', line: line + 1 });
      comments.push({ path, text: doc.getText() });
    }
  }
  return { testimony, comments };
}

/** The functions, methods and types under a node, but none that is local to a function or a value. */
function declarations(node: ts.Node): ts.Declaration[] {
  const found: ts.Declaration[] = [];
  node.forEachChild((child) => {
    if (isCovered(child)) found.push(child);
    const isValue =
      ts.isVariableDeclaration(child) || ts.isPropertyDeclaration(child) || ts.isExpressionStatement(child);
    if (!ts.isFunctionLike(child) && !ts.isTypeNode(child) && !isValue) found.push(...declarations(child));
  });
  return found;
}

function isCovered(node: ts.Node): node is ts.Declaration {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) {
    const value = node.initializer;
    return value !== undefined && (ts.isArrowFunction(value) || ts.isFunctionExpression(value));
  }
  return [
    ts.isFunctionDeclaration,
    ts.isClassDeclaration,
    ts.isInterfaceDeclaration,
    ts.isEnumDeclaration,
    ts.isTypeAliasDeclaration,
    ts.isMethodDeclaration,
    ts.isMethodSignature,
    ts.isConstructorDeclaration,
    ts.isAccessor,
  ].some((test) => test(node));
}
