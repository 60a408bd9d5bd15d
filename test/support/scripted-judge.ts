import type { Answer, GenerateTask, Request, ScoreTask } from '../../model-runner/protocol.ts';
import { ScriptedWriter } from './scripted-writer.ts';

export const FALSE = 'The oldest row comes first, whatever its size.';
export const TRUE = 'The newest row comes first, whatever its size.';
export const source = (end: string, eol = '\n') =>
  `/**\n * Lists the rows. The oldest row comes\n * first, whatever its size.\n */\nexport function list(rows) {\n  return rows.sort(${end}First);\n}\n`.replaceAll(
    '\n',
    eol,
  );

/** Finds "oldest" and "newest" unlikely, and false by any probe, after code that lacks the word. `reply` is its rewrite. */
export class ScriptedJudge extends ScriptedWriter {
  readonly judged: string[] = [];
  sifted = 0;

  constructor(public reply: string) {
    super();
  }

  override async score({ tasks, directions = [] }: Request<ScoreTask>): Promise<Answer[]> {
    this.sifted += tasks.length;
    return tasks.map(({ messages, text }) => {
      const isAtOdds = (word: string) => /^(?:old|new)est$/.test(word) && !messages.at(-1)?.content.includes(word);
      const logProbabilities = text.split(' ').map((word) => (isAtOdds(word) ? -6 : -1));
      const state = directions.map(() => Number(text.split(' ').some(isAtOdds)));
      return { text, complete: true, logProbabilities, state };
    });
  }

  override async generate({ tasks }: Request<GenerateTask>): Promise<Answer[]> {
    return tasks.map(({ messages }) => {
      const sentence = messages.at(-1)?.content.split('\nSentence: ')[1] ?? '';
      this.judged.push(sentence);
      return { text: sentence === FALSE ? this.reply : sentence, complete: true, logProbabilities: [], state: [] };
    });
  }
}
