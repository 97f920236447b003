// The rules on tools that the providers document or give as errors, and the least that each replies.

const firstBroken = (rules) => rules.find(([isBroken]) => isBroken)?.[1];
const isDeferred = (tool) => tool.defer_loading === true;
const repeats = (names) => new Set(names).size < names.length;

const ANTHROPIC_TOOL_KEYS =
  /^(type|name|description|input_schema|cache_control|defer_loading|strict|input_examples|allowed_callers|eager_input_streaming)$/;

function messagesRefusal({ model, tools = [], tool_choice: choice }) {
  const searches = tools.filter(({ type }) => type?.startsWith('tool_search_tool_'));
  const custom = tools.filter(({ input_schema }) => input_schema);
  const forced = choice?.type === 'tool' && tools.find(({ name }) => name === choice.name);
  const isOld = /^claude-(3|\w+-4(-[01])?(-\d{8})?$)/.test(model);
  return firstBroken([
    [repeats(tools.map(({ name }) => name)), 'Tool names must be unique.'],
    [custom.flatMap(Object.keys).some((key) => !ANTHROPIC_TOOL_KEYS.test(key)), 'Unknown key.'],
    [tools.length > 0 && tools.every(isDeferred), 'At least one tool must be loaded.'],
    [tools.some((tool) => isDeferred(tool) && tool.cache_control), 'Deferred with cache_control.'],
    [searches.some(isDeferred), 'The search tool may not be deferred.'],
    [searches.some(({ type, name }) => !type.startsWith(`${name}_`)), 'Wrong search tool name.'],
    [isOld && (searches.length > 0 || tools.some(isDeferred)), `${model} has no tool search.`],
    [
      choice?.type === 'tool' && (!forced || isDeferred(forced)),
      'tool_choice needs a loaded tool.',
    ],
  ]);
}

function responsesRefusal({ model, tools = [], tool_choice: choice }) {
  const all = tools.flatMap((tool) => (tool.type === 'namespace' ? tool.tools : tool));
  const search = tools.find(({ type }) => type === 'tool_search');
  const forced = choice?.type === 'function' && all.find(({ name }) => name === choice.name);
  const [, major = 0, minor = 0] = /^gpt-(\d+)(?:\.(\d+))?/.exec(model) ?? [];
  const isHosted = search && search.execution !== 'client';
  return firstBroken([
    [all.some(isDeferred) && !search, 'Deferred tools require tools.tool_search.'],
    [isHosted && !all.some(isDeferred), 'tools.tool_search requires at least one deferred tool.'],
    [search && major * 100 + Number(minor) < 504, `${model} has no tool search.`],
    [
      choice?.type === 'function' && (!forced || isDeferred(forced)),
      'tool_choice needs a loaded tool.',
    ],
  ]);
}

function chatRefusal({ tools = [] }) {
  return firstBroken([
    [tools.some(({ type }) => type !== 'function' && type !== 'custom'), 'Unknown type of tool.'],
    [tools.some((tool) => isDeferred(tool) || isDeferred(tool.function ?? {})), 'Unknown key.'],
  ]);
}

const TEXT = '{}';
const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

export const APIS = {
  '/messages': {
    refusal: messagesRefusal,
    reply: ({ model }) => ({
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model,
      content: [{ type: 'text', text: TEXT }],
      stop_reason: 'end_turn',
      usage,
    }),
  },
  '/responses': {
    refusal: responsesRefusal,
    reply: ({ model }) => ({
      id: 'resp_1',
      object: 'response',
      created_at: 1,
      status: 'completed',
      model,
      output: [
        {
          id: 'msg_1',
          type: 'message',
          role: 'assistant',
          status: 'completed',
          content: [{ type: 'output_text', text: TEXT, annotations: [] }],
        },
      ],
      usage,
    }),
  },
  '/chat/completions': {
    refusal: chatRefusal,
    reply: ({ model }) => ({
      id: 'chat_1',
      object: 'chat.completion',
      created: 1,
      model,
      choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: TEXT } }],
    }),
  },
};
