import { cFamilyJudge } from './c-family.ts';

export const c = cFamilyJudge('c', [
  {
    name: 'mbedtls',
    source: { registry: 'debian-source', name: 'mbedtls', version: '2.28.3' },
    include: ['include/mbedtls/*.h', 'library/{bignum,ecp,pk,x509,x509_crt}.c'],
    style: 'doxygen',
  },
]);
