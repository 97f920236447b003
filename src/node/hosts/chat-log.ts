import { statSync } from 'node:fs';
import { UserError } from '../../core/base/errors/user-error';
import { listOf, parseJson, recordOf, stringOf, valueAt } from '../../core/base/text/values';
import { splitRequest } from '../../core/languages/data/request';
import type { HostRequest } from '../../core/ledger/split-host-request';
import { readText } from '../disk-files';

/** Each request of a log repeats the conversation, so it is far larger than other input. */
const MOST_MEBIBYTES = 256;
/** By the numbers of @vscode/prompt-tsx. */
const ROLES = ['system', 'user', 'assistant', 'tool'];
/** What the user typed, attached or had open. */
const OF_THIS_TURN =
  /<(userRequest|user_query|attachments|editorContext|conversation-summary)>[^]*<\/\1>/g;

/** The latest agent request in what Copilot Chat's debug view exports, of one prompt or of all. */
export function readChatLog(path: string): HostRequest {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError('fileMissing', path);
  if (stats.size > MOST_MEBIBYTES * 2 ** 20)
    throw new UserError('chatLogUnusable', path, `is over the limit of ${MOST_MEBIBYTES} MiB`);
  const log = parseJson(readText(path));
  if (log === undefined) throw new UserError('chatLogUnusable', path, 'is not JSON');
  const withTools = listOf(valueAt(log, 'prompts') ?? [log].flat())
    .flatMap((prompt) => listOf(valueAt(prompt, 'logs') ?? [prompt]))
    .map(recordOf)
    .filter(({ metadata }) => listOf(valueAt(metadata, 'tools')).length > 0);
  // A subagent or a summary has a prompt and tools of its own.
  const entry =
    withTools.findLast(({ name }) => stringOf(name)?.startsWith('panel/')) ?? withTools.at(-1);
  const { model, tools } = recordOf(entry?.metadata);
  const messages = listOf(valueAt(entry, 'requestMessages', 'messages')).map(messageOf);
  const request = messages.length > 0 && splitRequest({ model, tools, messages });
  if (!request) throw new UserError('chatLogUnusable', path, 'has no request with tools');
  return { ...request, unseen: [] };
}

function messageOf(message: unknown): { role: unknown; content: string } {
  const { role: written, content } = recordOf(message);
  const role = typeof written === 'number' ? ROLES[written] : written;
  const textOf = (part: unknown): string => stringOf(part) ?? stringOf(recordOf(part).text) ?? '';
  const text = [content].flat().map(textOf).join('');
  return { role, content: role === 'user' ? text.replace(OF_THIS_TURN, '') : text };
}
