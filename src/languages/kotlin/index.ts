import { grammarLanguage } from '../engine/grammar-language.ts';

export const kotlin = grammarLanguage({
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt', '.kts'],
  styles: ['kdoc'],
  testPaths: ['**/src/*Test/**', '**/*{Test,Tests}.kt'],
  grammars: [{ package: '@tree-sitter-grammars/tree-sitter-kotlin@1.1.0', file: 'tree-sitter-kotlin.wasm' }],
  rules: () => import('./rules.ts'),
});
