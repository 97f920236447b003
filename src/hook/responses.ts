import type { Files } from '../core/base/files';
import type { MemoryEvent } from '../core/memory/events';
import { activeFacts } from '../core/memory/facts';
import type { OnSkip } from '../core/memory/facts';
import { HOOKS } from '../core/memory/hook-events';
import type { HookEvent } from '../core/memory/hook-events';
import { foundryTokens } from '../core/memory/layout';
import { readMemoryConfig } from '../core/memory/memory-config';
import type { Fields } from '../core/memory/plain-data';
import { retrieve } from '../core/memory/retrieve';
import { beforeCompaction, firewallReason, sessionContext } from '../core/memory/session-context';

export interface HookCall {
  /** What the host sent. */
  input: Fields;
  files: Files;
  today: string;
  onSkip: OnSkip;
  log(event: MemoryEvent): void;
}

/** What each hook prints. Empty is silence. */
export const RESPONSES: Record<HookEvent, (call: HookCall) => string> = {
  'session-start'({ input, files, today, onSkip }) {
    const facts = activeFacts(files, today, onSkip);
    return injecting('session-start', sessionContext(files, facts, input.source === 'compact'));
  },

  prompt({ input, files, today, onSkip }) {
    if (typeof input.prompt !== 'string') throw new Error('The input has no "prompt" text.');
    return injecting('prompt', retrieve(files, input.prompt, today, onSkip).text);
  },

  'subagent-stop'({ input, files, log }) {
    const message = input.last_assistant_message ?? '';
    if (typeof message !== 'string') throw new Error('"last_assistant_message" is not text.');
    const config = readMemoryConfig(files);
    if (!config.firewall || message === '') return '';
    const tokens = foundryTokens(message);
    const agent = typeof input.agent_type === 'string' ? input.agent_type : undefined;
    log({ kind: 'subagent_return', agent, tokens });
    // The host sets this flag while a subagent is answering a block.
    if (tokens <= config.returnLimit || input.stop_hook_active) return '';
    return JSON.stringify({ decision: 'block', reason: firewallReason(tokens, config) });
  },

  'pre-compact': ({ files, today, onSkip }) =>
    beforeCompaction(activeFacts(files, today, onSkip).length),
};

function injecting(event: HookEvent, additionalContext: string): string {
  const hookSpecificOutput = { hookEventName: HOOKS[event].hostEvent, additionalContext };
  return additionalContext && JSON.stringify({ hookSpecificOutput });
}
