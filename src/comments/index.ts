export { defaultFormat, openersOf, sectionsOf } from './formats.ts';
export { printComment, readComment } from './read/index.ts';
export { renderComment } from './render/index.ts';
export { columns } from './render/page.ts';
export * from './types.ts';
