// Words, sentences and identifiers: one of each helper.
export * from './likeness.ts';
export * from './words.ts';
