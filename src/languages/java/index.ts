import { grammarLanguage } from '../engine/grammar-language.ts';

export const java = grammarLanguage({
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  styles: ['javadoc'],
  testPaths: ['**/src/{testFixtures,androidTest,integrationTest}/**', '**/*{Test,Tests}.java'],
  grammars: [{ package: 'tree-sitter-java@0.23.5', file: 'tree-sitter-java.wasm' }],
  rules: () => import('./rules.ts'),
});
