import { grammarLanguage } from '../engine/grammar-language.ts';

export const csharp = grammarLanguage({
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  styles: ['xmldoc'],
  testPaths: ['**/*.{Test,Tests,UnitTests,IntegrationTests}/**', '**/*{Test,Tests}.cs'],
  grammars: [{ package: 'tree-sitter-c-sharp@0.24.0', file: 'tree-sitter-c_sharp.wasm' }],
  rules: () => import('./rules.ts'),
});
