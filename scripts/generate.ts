// Renews the settings' JSON Schema, and the tables in the manual and the notices that come from the code.
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generated.ts';

for (const [path, text] of Object.entries(await generatedFiles())) writeFileSync(path, text);
