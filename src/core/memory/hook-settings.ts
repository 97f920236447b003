import { getNodeValue } from 'jsonc-parser';
import { UserError } from '../base/errors/user-error';
import { withJsonValue } from '../syntax/json-edit';
import { Source } from '../base/text/source';
import { parseJsonTree } from '../syntax/json-tree';
import { HANDBACK_TOOL, handlersOf, HOOKS, SETTINGS_FILE } from './hook-events';
import type { HookEvent } from './hook-events';
import { isRecord, valueAt } from '../base/text/values';

export const SCRIPT_FILE = '.claude/hooks/footprint-lens.cjs';

const TIMEOUT_SECONDS = 10;

/** Refuses settings that can't be edited without losing something. */
export function parseSettings(text: string): Record<string, unknown> {
  const { root, problem } = parseJsonTree(new Source(SETTINGS_FILE, text));
  const settings: unknown = root ? getNodeValue(root) : {};
  const refusal = (fault: string): UserError =>
    new UserError('hookSettingsInvalid', SETTINGS_FILE, fault);
  if (problem) throw refusal(`line ${problem.range.start.line + 1} is not valid JSON`);
  if (!isRecord(settings)) throw refusal('it is not a JSON object');
  const hooks = settings.hooks ?? {};
  if (!isRecord(hooks)) throw refusal('"hooks" is not an object');
  for (const { hostEvent } of Object.values(HOOKS)) {
    if (!Array.isArray(hooks[hostEvent] ?? [])) throw refusal(`"${hostEvent}" is not a list`);
  }
  return settings;
}

/** A hook that the user wired to the CLI by hand counts as present. */
export function withHook(text: string, event: HookEvent): string {
  const { hostEvent } = HOOKS[event];
  const present = handlersOf(parseSettings(text), hostEvent).some(
    ({ command }) => command.includes(SCRIPT_FILE) || command.includes(`footprint hook ${event}`),
  );
  if (present) return text;
  const command = `node "\${CLAUDE_PROJECT_DIR}/${SCRIPT_FILE}" ${event}`;
  const group = {
    ...(event === 'subagent-handback' && { matcher: HANDBACK_TOOL }),
    hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }],
  };
  return withJsonValue(text, ['hooks', hostEvent, -1], group);
}

/** Also removes the group, the event and `hooks` itself, where ours was all that they held. */
export function withoutHook(text: string, event: HookEvent): string {
  const settings = parseSettings(text);
  const handlers = handlersOf(settings, HOOKS[event].hostEvent);
  const path = handlers.find(({ command }) => command.includes(SCRIPT_FILE))?.path;
  if (!path) return text;
  const alone = (depth: number): boolean =>
    Object.keys(valueAt(settings, ...path.slice(0, depth)) ?? {}).length === 1;
  const depth = !alone(4) ? 5 : !alone(2) ? 3 : !alone(1) ? 2 : 1;
  return withoutHook(withJsonValue(text, path.slice(0, depth), undefined), event);
}
