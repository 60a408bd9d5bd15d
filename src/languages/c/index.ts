import { grammarLanguage } from '../engine/grammar-language.ts';

export const c = grammarLanguage({
  id: 'c',
  name: 'C',
  extensions: ['.c', '.h'],
  styles: ['doxygen'],
  testPaths: ['**/{test,tests}/**', '**/test_*.{c,h}', '**/*_{test,tests}.{c,h}'],
  grammars: [{ package: 'tree-sitter-c@0.24.1', file: 'tree-sitter-c.wasm' }],
  rules: () => import('./rules.ts'),
});
