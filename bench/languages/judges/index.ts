import type { Judge } from '../types.ts';
import { c } from './c.ts';
import { cpp } from './cpp.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import { kotlin } from './kotlin.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';
import { solidity } from './solidity.ts';
import { sql } from './sql.ts';
import { typescript } from './typescript.ts';

export const JUDGES: Judge[] = [
  python,
  javascript,
  typescript,
  java,
  go,
  rust,
  c,
  cpp,
  csharp,
  php,
  ruby,
  kotlin,
  solidity,
  sql,
];
