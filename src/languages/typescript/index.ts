import { grammarLanguage } from '../engine/grammar-language.ts';

export const typescript = grammarLanguage({
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.tsx', '.mts', '.cts'],
  styles: ['tsdoc', 'jsdoc'],
  testPaths: ['**/*.{test,spec,cy,test-d}.{ts,tsx,mts,cts}', '**/spec/**'],
  grammars: [
    { package: 'tree-sitter-typescript@0.23.2', file: 'tree-sitter-typescript.wasm' },
    { package: 'tree-sitter-typescript@0.23.2', file: 'tree-sitter-tsx.wasm' },
  ],
  rules: () => import('./rules.ts'),
  grammarFor: (path) => (/\.tsx$/i.test(path) ? 'tree-sitter-tsx.wasm' : 'tree-sitter-typescript.wasm'),
});
