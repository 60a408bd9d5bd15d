import { grammarLanguage } from '../engine/grammar-language.ts';

export const ruby = grammarLanguage({
  id: 'ruby',
  name: 'Ruby',
  extensions: ['.rb', '.rake'],
  styles: ['yard', 'rdoc'],
  testPaths: ['**/spec/**', '**/*_{spec,test}.rb', '**/test_*.rb'],
  grammars: [{ package: 'tree-sitter-ruby@0.23.1', file: 'tree-sitter-ruby.wasm' }],
  rules: () => import('./rules.ts'),
});
