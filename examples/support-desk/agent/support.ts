import Anthropic from '@anthropic-ai/sdk';
import tools from '../tools/support-tools.json' with { type: 'json' };

const PROMPT = `You answer the customers of a bicycle shop.
Read the ticket before you reply, and never guess a delivery date.
Write in the customer's language, in short sentences, and say what happens next.
When you are unsure, leave a note for the team, not a public reply.`;

const client = new Anthropic();

export function support(messages: Anthropic.MessageParam[]) {
  return client.messages.create({
    model: 'claude-sonnet-5',
    max_tokens: 1024,
    system: PROMPT,
    tools: tools as Anthropic.Tool[],
    messages,
  });
}
