import { cpp } from '../cpp/index.ts';
import { grammarLanguage } from '../engine/grammar-language.ts';
import type { Language } from '../language.ts';

/** Lines that only C++ has. None can be a line of a doc comment, so writing one never changes the answer. */
const CPP_LINE =
  /^[ \t]*(?:(?:inline )?namespace\b[ \w:]*(?:\{|$)|template ?<|class \w[^;\n]*(?:[{;]|$)|enum class |using (?:namespace |\w+ =)|(?:public|protected|private):|#[ \t]*include ?<\w+>|(?:\w+ )*std::)/m;

const plainC = grammarLanguage({
  id: 'c',
  name: 'C',
  extensions: ['.c', '.h'],
  styles: ['doxygen'],
  testPaths: ['**/test_*.{c,h}', '**/*_{test,tests}.{c,h}'],
  grammars: [{ package: 'tree-sitter-c@0.24.1', file: 'tree-sitter-c.wasm' }],
  rules: () => import('./rules.ts'),
});

/** A `.h` file that holds C++ is parsed, and reported, as C++. */
export const c: Language = {
  ...plainC,
  load: (path, text) => (/\.h$/i.test(path) && CPP_LINE.test(text) ? cpp : plainC).load(path, text),
};
