import { grammarLanguage } from '../engine/grammar-language.ts';

export const rust = grammarLanguage({
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  styles: ['rustdoc'],
  testPaths: ['**/benches/**', '**/tests.rs', '**/*_{test,tests}.rs'],
  grammars: [{ package: 'tree-sitter-rust@0.24.0', file: 'tree-sitter-rust.wasm' }],
  rules: () => import('./rules.ts'),
});
