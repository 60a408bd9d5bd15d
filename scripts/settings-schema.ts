// Prints the JSON Schema of .github/docwren.yml; `npm run schema` saves it as docwren.schema.json.
import { z } from 'zod';
import { settingsSchema } from '../src/config/index.ts';
import { STYLE_CATALOGUE } from '../src/review/settings.ts';

const schema = settingsSchema(STYLE_CATALOGUE).meta({ title: 'docwren settings' });
console.log(JSON.stringify(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }), null, 2));
