/** How one API ends a turn with a text. No reply calls a tool, which would run for real. */
export interface ModelApi {
  /** How its path ends. A group holds the model, where the path names it. */
  path: RegExp;
  reply(text: string, model: unknown): object;
  /** The same as a stream. An event is named by its `type`, and a string is sent as it is. */
  events(text: string, model: unknown): (Record<string, unknown> | string)[];
}

const anthropic: ModelApi = {
  path: /\/v1\/messages$|^\/messages$/,
  reply: (text, model) => ({
    id: 'msg_stand_in',
    type: 'message',
    role: 'assistant',
    model,
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    stop_sequence: null,
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
  events: (text, model) => [
    {
      type: 'message_start',
      message: { ...anthropic.reply(text, model), content: [], stop_reason: null },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
    { type: 'content_block_stop', index: 0 },
    {
      type: 'message_delta',
      delta: { stop_reason: 'end_turn', stop_sequence: null },
      usage: { output_tokens: 1 },
    },
    { type: 'message_stop' },
  ],
};

const chat: ModelApi = {
  path: /\/chat\/completions$/,
  reply: (content, model) => ({
    id: 'chatcmpl-stand-in',
    object: 'chat.completion',
    created: 1,
    model,
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  }),
  events(content, model) {
    const chunk = { ...chat.reply(content, model), object: 'chat.completion.chunk' };
    const delta = { role: 'assistant', content };
    return [
      { ...chunk, usage: null, choices: [{ index: 0, delta, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] },
      '[DONE]',
    ];
  },
};

const textPart = (text: string): object => ({ type: 'output_text', text, annotations: [] });
const messageItem = (text: string): object => ({
  id: 'msg_stand_in',
  type: 'message',
  role: 'assistant',
  status: 'completed',
  content: [textPart(text)],
});

const responses: ModelApi = {
  path: /\/responses$/,
  reply: (text, model) => ({
    id: 'resp_stand_in',
    object: 'response',
    created_at: 1,
    status: 'completed',
    model,
    output: [messageItem(text)],
    usage: {
      input_tokens: 1,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: 1,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: 2,
    },
  }),
  events(text, model) {
    const [response, item] = [responses.reply(text, model), messageItem(text)];
    const started = { status: 'in_progress' };
    const place = { item_id: 'msg_stand_in', output_index: 0, content_index: 0 };
    return [
      { type: 'response.created', response: { ...response, ...started, output: [] } },
      { type: 'response.output_item.added', ...place, item: { ...item, ...started, content: [] } },
      { type: 'response.content_part.added', ...place, part: textPart('') },
      { type: 'response.output_text.delta', ...place, delta: text, logprobs: [] },
      { type: 'response.output_text.done', ...place, text, logprobs: [] },
      { type: 'response.content_part.done', ...place, part: textPart(text) },
      { type: 'response.output_item.done', ...place, item },
      { type: 'response.completed', response },
    ].map((event, index) => ({ ...event, sequence_number: index }));
  },
};

const gemini: ModelApi = {
  path: /\/models\/([^/:]+):(?:streamG|g)enerateContent$/,
  reply: (text, model) => ({
    candidates: [{ index: 0, content: { role: 'model', parts: [{ text }] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    modelVersion: model,
  }),
  events: (text, model) => [{ ...gemini.reply(text, model) }],
};

export const MODEL_APIS = [anthropic, chat, responses, gemini];

/** Each API's way to count a request's tokens, which is no turn. */
export const COUNTING_PATH = /(?:\/count_tokens|\/input_tokens|:countTokens)$/;
