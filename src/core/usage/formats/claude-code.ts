import { isRecord, listOf, recordOf, stringOf, stringsOf } from '../../base/text/values';
import type { Conversation, Tally } from '../tally';
import { hostFeature, hostServer } from '../usage';
import type { Line, LogFormat } from './format';

/** The lines that make a file a transcript. Any other line with a `type` is passed over. */
const KNOWN = /^(assistant|user|attachment|system|summary|file-history-snapshot|queue-operation)$/;

const HOST = 'claude-code';

export function claudeCodeFormat(tally: Tally): LogFormat {
  let recognised = false;
  /** The command that the user typed last. It counts with the turn that answers it. */
  const typed = new WeakMap<Conversation, string>();

  function conversationOf(line: Line): Conversation {
    const session = stringOf(line.sessionId ?? line.session_id) ?? '';
    const agent = line.isSidechain ? (stringOf(line.agentId) ?? '') : undefined;
    const conversation = tally.conversation(`${session} ${agent ?? 'main'}`);
    conversation.connect(hostServer(HOST));
    if (agent === undefined) conversation.offer('skill', 'agent');
    return conversation;
  }

  function readReply(conversation: Conversation, message: Line): void {
    // The host writes its own errors as replies, and no request was sent for those.
    if (message.model === '<synthetic>') return;
    const id = stringOf(message.id);
    const sighting = id === undefined ? 'new' : tally.sight(id);
    if (sighting === 'new') conversation.turns++;
    const command = typed.get(conversation);
    if (command) useSkill(conversation, command, sighting === 'new' ? 1 : 0);
    typed.delete(conversation);
    for (const block of listOf(message.content).map(recordOf)) {
      const [name, callId] = [stringOf(block.name), stringOf(block.id)];
      if (block.type !== 'tool_use' || name === undefined) continue;
      const fresh = !callId || id === undefined || tally.isNewCall(`${id} ${callId}`);
      readCall(conversation, name, recordOf(block.input), fresh && sighting !== 'replayed' ? 1 : 0);
    }
  }

  return {
    read(line) {
      const type = stringOf(line.type);
      if (type === undefined) return false;
      recognised ||= KNOWN.test(type) || 'sessionId' in line;
      if (type === 'assistant') {
        if (!isRecord(line.message)) return false;
        readReply(conversationOf(line), line.message);
      } else if (type === 'progress') {
        // A subagent's reply, which the log of that subagent may have too.
        const { agentId, message: nested } = recordOf(line.data);
        const { type: role, message } = recordOf(nested);
        if (role === 'assistant' && isRecord(message))
          readReply(conversationOf({ ...line, isSidechain: true, agentId }), message);
      } else if (type === 'attachment')
        readListing(conversationOf(line), recordOf(line.attachment));
      else if (type === 'user') {
        const command = typedCommand(recordOf(line.message).content);
        if (command) typed.set(conversationOf(line), command);
      }
      return recognised;
    },
  };
}

function readCall(conversation: Conversation, name: string, input: Line, calls: number): void {
  const skill = name === 'Skill' || name === 'SlashCommand';
  const called = stringOf(input.skill ?? input.command);
  const agent = (name === 'Agent' || name === 'Task') && stringOf(input.subagent_type);
  if (skill && called) useSkill(conversation, /^\/?(\S*)/.exec(called)?.[1] ?? '', calls);
  else if (agent) conversation.use('agent', agent, calls);
  else conversation.use('tool', name, calls);
  conversation.use('tool', hostFeature(HOST, featureUsed(name, input)).name, calls);
}

/** A skill that is not the project's may be one that comes with Claude Code. */
function useSkill(conversation: Conversation, name: string, calls: number): void {
  if (!conversation.use('skill', name, calls))
    conversation.use('tool', hostFeature(HOST, 'disableBundledSkills').name, calls);
}

/** The tool itself, or else the setting that brings the instructions for such a call. */
function featureUsed(tool: string, { command, file_path: file }: Line): string {
  if (/\bgit\b.*\bcommit\b|\bgh pr\b/.test(stringOf(command) ?? ''))
    return 'includeGitInstructions';
  return /[\\/]memory[\\/]/.test(stringOf(file) ?? '') ? 'autoMemoryEnabled' : tool;
}

function readListing(conversation: Conversation, attachment: Line): void {
  const { type, addedNames, addedTypes, names, content } = attachment;
  if (type === 'deferred_tools_delta') conversation.list('tool', stringsOf(addedNames));
  else if (type === 'agent_listing_delta') conversation.list('agent', stringsOf(addedTypes));
  else if (type === 'mcp_instructions_delta') {
    const headings = stringsOf(attachment.addedBlocks).flatMap(
      (block) => /^## (.+)/.exec(block)?.[1] ?? [],
    );
    for (const server of [...stringsOf(addedNames), ...headings]) conversation.connect(server);
  } else if (type === 'skill_listing') {
    const lines = [...(stringOf(content) ?? '').matchAll(/^- (\S+)/gm)];
    const written = lines.map(([, name = '']) => name.replace(/:$/, ''));
    conversation.list('skill', [...stringsOf(names), ...written]);
  }
}

function typedCommand(content: unknown): string | undefined {
  const text = stringOf(content) ?? stringOf(recordOf(listOf(content)[0]).text) ?? '';
  if (!text.startsWith('<command-')) return undefined;
  return /<command-name>\/?([^<\s]+)<\/command-name>/.exec(text)?.[1];
}
