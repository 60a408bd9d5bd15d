import { grammarLanguage } from '../engine/grammar-language.ts';
import { importedFrom } from './imports.ts';

export const solidity = grammarLanguage({
  id: 'solidity',
  name: 'Solidity',
  extensions: ['.sol'],
  styles: ['natspec'],
  testPaths: ['**/*.t.sol', '**/mock/**'],
  grammars: [{ package: 'tree-sitter-solidity@1.2.13', file: 'tree-sitter-solidity.wasm' }],
  importedFrom,
  rules: () => import('./rules.ts'),
});
