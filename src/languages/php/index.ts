import { grammarLanguage } from '../engine/grammar-language.ts';

export const php = grammarLanguage({
  id: 'php',
  name: 'PHP',
  extensions: ['.php'],
  styles: ['phpdoc'],
  testPaths: ['**/*Test.php'],
  grammars: [{ package: 'tree-sitter-php@0.24.2', file: 'tree-sitter-php.wasm' }],
  rules: () => import('./rules.ts'),
});
