import { grammarLanguage } from '../engine/grammar-language.ts';

export const cpp = grammarLanguage({
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.hpp', '.hh', '.hxx', '.h++', '.ipp', '.tpp', '.inl'],
  styles: ['doxygen'],
  testPaths: ['**/test_*.{cpp,cc,cxx}', '**/*[_-]{test,tests,unittest}.{cpp,cc,cxx}'],
  grammars: [{ package: 'tree-sitter-cpp@0.23.4', file: 'tree-sitter-cpp.wasm' }],
  rules: () => import('./rules.ts'),
});
