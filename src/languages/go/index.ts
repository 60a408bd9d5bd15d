import { grammarLanguage } from '../engine/grammar-language.ts';

export const go = grammarLanguage({
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  styles: ['godoc'],
  testPaths: ['**/*_test.go'],
  grammars: [{ package: 'tree-sitter-go@0.25.0', file: 'tree-sitter-go.wasm' }],
  rules: () => import('./rules.ts'),
});
