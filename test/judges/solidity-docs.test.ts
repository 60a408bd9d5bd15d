import { expect, test } from 'vitest';
import { type AstNode, unpublished } from '../../bench/languages/judges/solidity-docs.ts';

const text = ' @notice Pays one\n * holder.\n * @param to The holder.';
const fileWith = (visibility: string): AstNode => {
  const pay = { nodeType: 'FunctionDefinition', src: '', kind: 'function', name: 'pay', documentation: { text } };
  const vault = { nodeType: 'ContractDefinition', src: '', name: 'Vault', nodes: [{ ...pay, visibility }] };
  return { nodeType: 'SourceUnit', src: '', nodes: [vault] };
};
const userdoc = { methods: { 'pay(address)': { notice: 'Pays one holder.' } } };
const devdoc = { methods: { 'pay(address)': { params: { to: 'The holder.' } } } };

test("each part of a public function's comment must be in userdoc or devdoc", () => {
  expect(unpublished(fileWith('public'), { Vault: { userdoc, devdoc } })).toEqual([]);
  expect(unpublished(fileWith('public'), { Vault: { userdoc } })).toEqual([
    '"The holder.", on pay, is in neither userdoc nor devdoc',
  ]);
  expect(unpublished(fileWith('internal'), { Vault: {} })).toEqual([]);
});
