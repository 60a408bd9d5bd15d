import { TSDocParser } from '@microsoft/tsdoc';
import type { Judge } from '../types.ts';
import { parseWithTypeScript } from './ecmascript.ts';

export const typescript: Judge = {
  language: 'typescript',
  tools: 'TypeScript 5, the TSDoc parser',
  projects: [
    {
      name: 'lumino',
      source: { registry: 'npm', name: '@lumino/widgets', version: '2.7.1' },
      include: ['src/**/*.ts'],
      style: 'tsdoc',
    },
  ],
  async examine(exhibit) {
    const { testimony, comments } = await parseWithTypeScript(exhibit);
    const parser = new TSDocParser();
    for (const { path, text } of comments) {
      const { messages } = parser.parseString(text).log;
      testimony.errors.push(...messages.map(({ unformattedText }) => `${path}: ${unformattedText}`));
    }
    return testimony;
  },
  sabotage: (text) => `${text}\n/** Adds an {@imaginary tag. */\nexport function added(): void {}\n`,
};
