import { grammarLanguage } from '../engine/grammar-language.ts';

export const javascript = grammarLanguage({
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs'],
  styles: ['jsdoc'],
  testPaths: ['**/*.{test,spec,cy}.{js,jsx,mjs,cjs}', '**/spec/**'],
  grammars: [{ package: 'tree-sitter-javascript@0.25.0', file: 'tree-sitter-javascript.wasm' }],
  rules: () => import('./rules.ts'),
});
