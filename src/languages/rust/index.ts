import { grammarLanguage } from '../engine/grammar-language.ts';

export const rust = grammarLanguage({
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  styles: ['rustdoc'],
  testPaths: ['**/benches/**', '**/tests.rs', '**/*_{test,tests}.rs'],
  grammars: [{ package: 'tree-sitter-rust-orchard@0.16.10', file: 'tree-sitter-rust_orchard.wasm' }],
  rules: () => import('./rules.ts'),
});
