import type { Word } from '../engine/preprocessor.ts';
import { asName } from '../engine/recovery/mends.ts';
import { closingAngle } from '../engine/recovery/words.ts';
import type { Mask } from '../engine/rules.ts';
import { classNames, MACRO_NAME, SPECIFIERS } from './macros.ts';
import { closingBracket } from './syntax-mends.ts';

const BUILT_IN = /^(?:void|bool|char|short|int|long|signed|unsigned|float|double|auto)$/;
const KEYWORD = /^(?:return|case|else|do|new|delete|throw|goto|sizeof|operator|using|namespace|requires|co_\w+)$/;
/** Qualifiers that are macros in lower case, or a compiler's own: `_Nonnull`, `lib_restrict`, `_In_`, `__user`. */
const QUALIFIER = /_(?:nonnull|nullable|nullability_unknown|null_unspecified|restrict_*|unused)$|^_[A-Z]\w*_$/i;
const ACCESS = /^(?:public|protected|private)$/;

/** Masks for macros in variables, parameters and statements. Each is told from a name by the words around it. */
export function mendMacros(words: Word[]): Mask[] {
  const classes = classNames(words);
  const textAt = (at: number) => words[at]?.text ?? '';
  const isMacro = (at: number) => MACRO_NAME.test(textAt(at)) && !classes.has(textAt(at));
  const isName = (at: number) =>
    /^[A-Za-z_]/.test(textAt(at)) &&
    !SPECIFIERS.has(textAt(at)) &&
    !BUILT_IN.test(textAt(at)) &&
    !KEYWORD.test(textAt(at));
  const endsType = (at: number) => /^(?:[*&>.]|&&)$/.test(textAt(at)) || BUILT_IN.test(textAt(at)) || isName(at);
  /** Whether a type starts here, and something is declared with it. */
  const startsDeclaration = (from: number) => {
    let at = from;
    while (isMacro(at) && SPECIFIERS.has(textAt(at + 1))) at++;
    if (SPECIFIERS.has(textAt(at)) || BUILT_IN.test(textAt(at))) return true;
    if (!isName(at)) return false;
    while (isName(at) && /^(?:<|::)$/.test(textAt(at + 1))) {
      if (textAt(at + 1) === '<') at = closingAngle(words, at + 1);
      if (textAt(at + 1) === '::') at += 2;
    }
    return (
      (isName(at) || textAt(at) === '>') && (isName(at + 1) || /^(?:[*&]|&&|const|operator)$/.test(textAt(at + 1)))
    );
  };

  return words.flatMap(({ text, start }, at): Mask | Mask[] => {
    if (!isName(at)) return [];
    const before = textAt(at - 1);
    const last = textAt(at + 1) === '(' ? closingBracket(words, at + 1) || at : at;
    const after = textAt(last + 1);
    const hide = (role: Mask['role'], to = last): Mask => ({ start, end: words[to]?.end ?? start, role });
    const opens = /^[;{}:]?$/.test(before);
    if (after === ':' && last === at && (isMacro(at) || /^(?:signals|slots)$/.test(text))) {
      if (ACCESS.test(before)) return hide('code');
      if (opens && before !== ':') return hide('code', at + 1);
    }
    if (
      QUALIFIER.test(text) &&
      (endsType(at - 1)
        ? before === '*' || isName(at + 1) || textAt(at + 1) === 'operator'
        : isName(last + 1) || startsDeclaration(last + 1))
    )
      return hide('code', endsType(at - 1) ? at : last);
    // `for_each(item, list) { … }`
    if (opens && last > at && /each/i.test(text) && after !== ';')
      return { ...hide('code'), standIn: 'if(1)'.padEnd(hide('code').end - start) };
    // `const ElfW(Sym) *symbol`
    if (
      last === at + 3 &&
      /[A-Z]/.test(text) &&
      !isMacro(at) &&
      !classes.has(text) &&
      (after === '*' || after === '&' || (isName(last + 1) && /^(?:[(,]|const)$/.test(before))) &&
      !endsType(at - 1)
    )
      return asName(hide('code'));
    if (
      /^(?:[*&]|const)$/.test(before) &&
      (before !== 'const' || textAt(at - 2) === '*') &&
      last === at &&
      isName(at + 1) &&
      (isMacro(at) || !isMacro(at + 1)) &&
      !QUALIFIER.test(after)
    )
      return hide('code');
    if (!isMacro(at) && !QUALIFIER.test(text)) return [];
    const followsDeclarator =
      before === ']' ||
      (before === ')' && (last > at || after === '{' || /ATTR|^__/.test(text))) ||
      (/^(?:const|noexcept|override|final)$/.test(before) && /^(?:\)|const)$/.test(textAt(at - 2))) ||
      (/^\d/.test(before) && textAt(at - 2) === ':') ||
      (isName(at - 1) &&
        !isMacro(at - 1) &&
        (endsType(at - 2) ||
          (/^(?:using|::)$/.test(textAt(at - 2)) && (textAt(at - 2) === 'using' || textAt(at - 4) === 'using'))));
    if (followsDeclarator && (/^[;,)={[]$/.test(after) || isMacro(last + 1))) return hide('code');
    const leads = opens || /^[(,>\]]$/.test(before) || SPECIFIERS.has(before) || isMacro(at - 1);
    const namesType = /^(?:class|struct|union|enum)$/.test(before);
    if (
      namesType ? isName(last + 1) && /^(?:[{:]|final)$/.test(textAt(last + 2)) : leads && startsDeclaration(last + 1)
    )
      return hide('decorator');
    // Its arguments may be anything, unless it is a function whose name is in capitals.
    if (last === at || (endsType(at - 1) && before !== '>')) return [];
    return opens && after === ';'
      ? hide('code', last + 1)
      : opens && after === '{'
        ? asName({ start: words[at + 1]?.end ?? start, end: words[last]?.start ?? start })
        : asName(hide('code'));
  });
}
