import { valueAt } from '../../base/text/values';
import { ANTHROPIC_SWITCH } from '../anthropic/sdk';
import { RESPONSES_SWITCH } from '../openai/sdk';
import type { Call, Sdk, Switch, SwitchContext } from '../sdk';
import { closed, INLINED } from '../zod';

const OWN_SWITCH: Switch = {
  path: ['deferLoading'],
  on: true,
  keeps: 'nothing',
  search: { kind: 'ai-sdk', member: { call: 'toolSearch', from: 'ai', key: 'toolSearch' } },
  since: { typescript: ['ai', '7.0.104'] },
  isRecent: true,
};

/** Before version 7, the AI SDK leaves deferring to the provider. */
const PROVIDER_SWITCHES = (
  [
    ['anthropic', ANTHROPIC_SWITCH, 'toolSearchBm25_20251119'],
    ['openai', RESPONSES_SWITCH, 'toolSearch'],
  ] as const
).map(([provider, { keeps, cacheMarker }, maker]): Switch & { from: string } => {
  const from = `@ai-sdk/${provider}`;
  const member = { call: `${provider}.tools.${maker}`, from, key: 'toolSearch' };
  return {
    from,
    path: ['providerOptions', provider, 'deferLoading'],
    on: true,
    keeps,
    search: { kind: provider, member },
    cacheMarker: cacheMarker && ['providerOptions', provider, 'cacheControl'],
    since: { typescript: [from, '3.0.0'] },
  };
});

function switchFor({ fields, packages }: SwitchContext): Switch {
  const inUse = [OWN_SWITCH, ...PROVIDER_SWITCHES].find(
    ({ path, on }) => valueAt(fields, ...path) === on,
  );
  if (inUse || packages?.has('ai', '7.0.0')) return inUse ?? OWN_SWITCH;
  const [only, another] = PROVIDER_SWITCHES.filter(({ from }) => packages?.isImported(from));
  return only && !another ? only : OWN_SWITCH;
}

const OPTIONS = {
  prompts: ['system', 'instructions'],
  outputs: ['output', 'experimental_output', 'schema'],
  outputLabels: { name: 'schema_name', description: 'schema_description', defaultName: 'response' },
  choosers: [
    'active_tools',
    'experimental_activeTools',
    'experimental_prepareStep',
    'prepare_step',
    'prepare_call',
  ],
} satisfies Partial<Call>;

export default {
  id: 'ai-sdk',
  label: 'AI SDK',
  packages: { typescript: ['ai', '@ai-sdk/*'] },
  calls: [
    {
      ...OPTIONS,
      kind: 'request',
      imports: { typescript: ['generateText', 'streamText', 'generateObject', 'streamObject'] },
      conversations: ['messages', 'prompt'],
    },
    { ...OPTIONS, kind: 'agent', imports: { typescript: ['ToolLoopAgent', 'Experimental_Agent'] } },
  ],
  zod: { ...INLINED, finish: closed },
  toolMakers: {
    imports: { typescript: ['tool', 'dynamicTool'] },
    schemaWrappers: ['jsonSchema', 'zodSchema'],
  },
  toolShape: { inMapWith: ['execute', 'inputSchema'] },
  switchFor,
  searchTools: [{ kind: 'ai-sdk', names: ['toolSearch'], from: ['ai'] }],
} satisfies Sdk;
