import { grammarLanguage } from '../engine/grammar-language.ts';

export const go = grammarLanguage({
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  styles: ['godoc'],
  testPaths: ['**/{test,tests}/**', '**/*_test.go', '**/testdata/**'],
  grammars: [{ package: 'tree-sitter-go@0.25.0', file: 'tree-sitter-go.wasm' }],
  rules: () => import('./rules.ts'),
});
