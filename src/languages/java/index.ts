import { grammarLanguage } from '../engine/grammar-language.ts';

export const java = grammarLanguage({
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  styles: ['javadoc'],
  testPaths: ['**/src/{testFixtures,androidTest,integrationTest}/**', '**/*{Test,Tests}.java'],
  grammars: [{ package: 'tree-sitter-java-orchard@0.5.18', file: 'tree-sitter-java_orchard.wasm' }],
  rules: () => import('./rules.ts'),
});
