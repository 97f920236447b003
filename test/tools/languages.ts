import { stringify } from 'yaml';
import { Project } from '../../src/core/project/project';
import { memoryFiles, readAsset, withChanges } from '../support/reading';

// One request, written in each language.

const pretty = (value) => JSON.stringify(value, null, 2);
const asTypeScript = (value) => pretty(value).replace(/^( *)"(\w+)":/gm, '$1$2:');
const asPython = (value) =>
  pretty(value).replace(
    /: (true|false)\b/g,
    (_, word) => `: ${word === 'true' ? 'True' : 'False'}`,
  );

const CLIENTS = {
  messages: ['Anthropic', '@anthropic-ai/sdk', 'anthropic'],
  responses: ['OpenAI', 'openai', 'openai'],
  'chat.completions': ['OpenAI', 'openai', 'openai'],
};

export const LANGUAGES = {
  JSON: {
    file: 'app.json',
    request: (_, body) => `${pretty(body)}\n`,
    lists: (lists) => `${pretty(lists)}\n`,
  },
  YAML: {
    file: 'app.yaml',
    request: (_, body) => stringify(body, { aliasDuplicateObjects: false }),
    lists: (lists) => stringify(lists, { aliasDuplicateObjects: false }),
  },
  TypeScript: {
    file: 'app.ts',
    request(api, body) {
      const [client, from] = CLIENTS[api];
      const head = `import ${client} from "${from}";\n\nconst client = new ${client}();\n`;
      return `${head}await client.${api}.create(${asTypeScript(body)});\n`;
    },
    lists: (lists) =>
      Object.entries(lists)
        .map(([name, list]) => `export const ${name} = ${asTypeScript(list)};\n`)
        .join(''),
  },
  Python: {
    file: 'app.py',
    request(api, body) {
      const [client, , from] = CLIENTS[api];
      const options = Object.entries(body).map(([key, value]) => `  ${key}=${asPython(value)},\n`);
      return `import ${from}\n\nclient = ${from}.${client}()\nclient.${api}.create(\n${options.join('')})\n`;
    },
    lists: (lists) =>
      Object.entries(lists)
        .map(([name, list]) => `${name} = ${asPython(list)}\n`)
        .join(''),
  },
};

/** A project in memory, which gives the next one when a fix is applied. */
export async function projectOf(texts) {
  const project = new Project({ disk: memoryFiles(texts), readAsset });
  await project.settled();
  return Object.assign(project, {
    texts,
    tool: (name) => project.ledger.find(name)[0],
    after: ({ changes }) => projectOf(withChanges(texts, changes)),
  });
}
