// Embeds the same texts with both of the product's towers. Usage: tsx probe-towers.ts HOME TOWERS TEXT...
import { Encoder, encoderTokens } from '../../model-runner/inference/encoder.ts';
import { Tokenizer } from '../../model-runner/inference/tokenizer.ts';
import { readModelSettings } from '../../model-runner/weights/settings.ts';
import { obtainBackbone } from '../examples/backbone.ts';

const [home, towers, ...texts] = process.argv.slice(2) as [string, string, ...string[]];
const encoder = await (await Encoder.load(readModelSettings(home, process.env, () => {}))).tuned(towers);
const backbone = await obtainBackbone('minilm');
const tokenizer = await Tokenizer.load(backbone);
const vectors = async (role: 'code' | 'summary') => (await encoder.embed({ role, texts })).map((vector) => [...vector]);
const tokens = texts.map((text) => encoderTokens(tokenizer, 'summary', text));
console.log(JSON.stringify({ backbone, tokens, code: await vectors('code'), summary: await vectors('summary') }));
