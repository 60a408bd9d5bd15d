import { expect, test } from 'vitest';
import { Project } from '../support/project.ts';

/** What the model was shown for each symbol, and what became of each. */
async function reviewed(files: Record<string, string>, base: Record<string, string> = {}) {
  const project = await Project.create(base, files);
  const outcomes = await project.outcomes();
  const shown = Object.fromEntries(project.writer.tasks.map(({ name, code }) => [name, code]));
  return { shown, outcomes };
}

const BODY = 'if (late) { fines = fines + 41; } settle();';
const JAVA = {
  'Desk.java': 'public interface Desk {\n  void lend(int id);\n}\n',
  'Front.java': `public class Front implements Desk {\n  @Override\n  public void lend(int id) {\n    ${BODY}\n  }\n}\n`,
};

test.each<[string, Record<string, string>, string, string?]>([
  ['Java', JAVA, 'Desk.lend', 'Front.lend'],
  [
    'TypeScript, with CRLF',
    {
      'desk.ts': 'export interface Desk {\r\n  lend(id: number): void;\r\n}\r\n',
      'front.ts': `export class Front implements Desk {\r\n  lend(id: number) {\r\n    ${BODY}\r\n  }\r\n}\r\n`,
    },
    'Desk.lend',
    'Front.lend',
  ],
  [
    'Solidity',
    {
      'IDesk.sol': 'interface IDesk {\n    function lend(uint256 id) external;\n}\n',
      'Desk.sol': `contract Desk is IDesk {\n    function lend(uint256 id) external {\n        ${BODY}\n    }\n}\n`,
    },
    'IDesk.lend',
    'Desk.lend',
  ],
  [
    'Python',
    {
      'desk.py':
        'class Desk(ABC):\n    @abstractmethod\n    def lend(self, id):\n        ...\n\n\n' +
        'class Front(Desk):\n    def lend(self, id):\n        if late:\n            fines = fines + 41\n        settle()\n',
    },
    'Desk.lend',
    'Front.lend',
  ],
  [
    'Rust',
    {
      'src/lib.rs':
        'pub trait Desk {\n    fn lend(&self, id: u32);\n}\n\n' +
        `impl Desk for Front {\n    fn lend(&self, id: u32) {\n        ${BODY}\n    }\n}\n`,
    },
    'Desk.lend',
    'Front.lend',
  ],
  [
    'TypeScript, for overloads',
    {
      'desk.ts': `export function lend(id: 1): void;\nexport function lend(id: 2, days: 3): void;\nexport function lend(id, days?) {\n  ${BODY}\n}\n`,
    },
    'lend',
  ],
  ['C', { 'desk.h': 'void lend(int id);\n', 'desk.c': `void lend(int id) {\n  ${BODY}\n}\n` }, 'lend'],
  [
    'Go',
    {
      'desk.go':
        'package desk\n\ntype Desk interface {\n\tLend(id int)\n}\n\n' +
        'func (f *Front) Lend(id int) {\n\tif late {\n\t\tfines = fines + 41\n\t}\n\tsettle()\n}\n\n' +
        'func (b *Bank) Lend(sum string) {\n\tpay(sum)\n}\n',
    },
    'Desk.Lend',
  ],
])('in %s, a declaration is written from its one implementation', async (_, files, declared, implementation) => {
  const { shown, outcomes } = await reviewed(files);
  expect(shown[declared]).toMatch(/lend\(.*\n\.\.\.\n.*fines \+ 41/is);
  if (implementation) expect(outcomes[implementation]).toBe('inherited');
});

test('a summary too looks for the implementation across the change', async () => {
  const project = await Project.create({ 'Desk.java': 'public interface Desk {\n}\n' }, JAVA);
  await project.json('summarize');
  expect(project.writer.tasks.find(({ name }) => name === 'Desk.lend')?.code).toContain(BODY);
});

test('neither one of several implementations nor a namesake speaks for a declaration', async () => {
  const several = { ...JAVA, 'Back.java': JAVA['Front.java'].replace('Front', 'Back') };
  const namesake = { ...JAVA, 'Front.java': JAVA['Front.java'].replace('implements Desk', 'implements Bank') };
  for (const files of [several, namesake])
    expect((await reviewed(files)).shown['Desk.lend']).toBe('void lend(int id);');
});

test('an implementation of an old, undocumented declaration gets its own comment', async () => {
  const grown = JAVA['Desk.java'].replace('}', '  void close();\n}');
  const { outcomes } = await reviewed({ ...JAVA, 'Desk.java': grown }, { 'Desk.java': JAVA['Desk.java'] });
  expect(outcomes['Front.lend']).toBe('suggested');
});

test('an error or an event is shown with the few places that raise it', async () => {
  const steps = '        total += weigh(id);\n'.repeat(30);
  const guarded = (name: string) => `    function ${name}() external {\n        if (shut) revert Shut();\n    }\n`;
  const { shown } = await reviewed({
    'Errors.sol': 'library Errors {\n    error TooLate(uint256 due);\n}\n',
    'Desk.sol':
      'contract Desk {\n    event Lent(uint256 id);\n    error Shut();\n' +
      `    function renew(uint256 id) external {\n${steps}        // Not Lent again.\n` +
      '        if (due < now) {\n            revert Errors.TooLate(due);\n        }\n    }\n' +
      `    function lend(uint256 id) external {\n        emit Lent(id);\n    }\n${['a', 'b', 'c', 'd'].map(guarded).join('')}}\n`,
  });
  expect(shown['Errors.TooLate']).toMatch(
    /^error TooLate.*\n\.\.\.\nfunction renew.*if \(due < now\).*TooLate\(due\);$/s,
  );
  expect(shown['Errors.TooLate']?.length).toBeLessThan(300);
  expect(shown['Desk.Lent']).toMatch(/^event Lent\(uint256 id\);\n\.\.\.\nfunction lend[^.]*$/);
  expect(shown['Desk.Shut']).toBe('error Shut();');
});
