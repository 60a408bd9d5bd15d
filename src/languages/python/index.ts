import { grammarLanguage } from '../engine/grammar-language.ts';
import { withReexports } from './reexports.ts';

export const python = grammarLanguage({
  id: 'python',
  name: 'Python',
  extensions: ['.py', '.pyi', '.pyw'],
  styles: ['google', 'numpy', 'sphinx', 'pep257'],
  testPaths: ['**/test_*.py', '**/*_test.py', '**/conftest.py', '**/tests.py'],
  grammars: [{ package: 'tree-sitter-python@0.25.0', file: 'tree-sitter-python.wasm' }],
  withReexports,
  rules: () => import('./rules.ts'),
});
