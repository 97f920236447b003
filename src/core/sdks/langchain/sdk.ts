import type { Call, Sdk } from '../sdk';
import { PYTHON } from './python';
import { PLAIN } from '../zod';

const AGENT: Call = {
  kind: 'agent',
  parameters: { python: ['model', 'tools', 'prompt'] },
  models: ['model', 'llm'],
  prompts: ['system_prompt', 'prompt', 'state_modifier', 'message_modifier'],
  templateMakers: ['ChatPromptTemplate', 'ChatPromptTemplate.from_messages'],
  outputs: ['response_format'],
  unread: { middleware: 'what its middleware adds' },
};

const KINDS = ['react', 'tool_calling', 'openai_tools', 'openai_functions', 'structured_chat'];

export default {
  id: 'langchain',
  label: 'LangChain',
  packages: {
    typescript: ['langchain', '@langchain/*', 'deepagents'],
    python: ['langchain', 'langchain_core', 'langchain_*', 'langgraph', 'deepagents'],
  },
  calls: [
    {
      ...AGENT,
      imports: {
        typescript: ['createAgent', 'createReactAgent'],
        python: ['create_agent', ...KINDS.map((kind) => `create_${kind}_agent`)],
      },
    },
    {
      ...AGENT,
      imports: { typescript: ['createDeepAgent'], python: ['create_deep_agent'] },
      adds: 'the prompt and tools of deepagents',
    },
    {
      kind: 'agent',
      methods: ['bind_tools'],
      receiver: 'model',
      parameters: { typescript: ['tools'], python: ['tools'] },
      runMethods: ['invoke', 'ainvoke', 'stream', 'astream'],
      conversations: ['messages'],
      adds: 'any system message that is passed with each call',
    },
  ],
  python: [PYTHON],
  zod: PLAIN,
  toolMakers: {
    imports: {
      typescript: ['tool', 'DynamicTool', 'DynamicStructuredTool', 'StructuredTool', 'Tool'],
      python: [
        'tool',
        'BaseTool',
        'Tool',
        'Tool.from_function',
        'StructuredTool',
        'StructuredTool.from_function',
      ],
    },
  },
} satisfies Sdk;
