import { grammarLanguage } from '../engine/grammar-language.ts';
import { withImportedBases } from './imported-bases.ts';
import { withReexports } from './reexports.ts';

export const python = grammarLanguage({
  id: 'python',
  name: 'Python',
  extensions: ['.py', '.pyi', '.pyw'],
  styles: ['google', 'numpy', 'sphinx', 'pep257'],
  testPaths: ['**/test_*.py', '**/*_test.py', '**/conftest.py', '**/tests.py'],
  grammars: [{ package: 'tree-sitter-python@0.25.0', file: 'tree-sitter-python.wasm' }],
  withOtherFiles: async (file, tree) => withImportedBases(await withReexports(file, tree), tree),
  rules: () => import('./rules.ts'),
});
