import { cFamilyJudge } from './c-family.ts';

export const cpp = cFamilyJudge('cpp', [
  {
    name: 'cli11',
    source: { registry: 'debian-source', name: 'cli11', version: '2.1.2+ds' },
    include: ['include/**/*.hpp'],
    style: 'doxygen',
  },
]);
