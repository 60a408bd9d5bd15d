export { rules } from '../solidity/rules.ts';
