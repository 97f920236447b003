import { resolve, sep } from 'node:path';
import { skippingFailures } from '../core/base/files';
import { foundryHookSource, HOOK_EVENTS, HOOK_FORMAT } from '../core/memory/hook-events';
import { readMemoryConfig } from '../core/memory/memory-config';
import { today } from '../core/base/text/format';
import { isRecord, parseJson } from '../core/base/text/values';
import { plainLine } from '../core/base/text/escape';
import { homesOf } from '../node/homes';
import { logEvent } from '../node/memory/event-log';
import { hasStore, nearestRoot } from '../node/memory/store-root';
import { hookFiles } from './hook-files';
import { RESPONSES } from './responses';
import { readInput, writeLine } from './stdio';

/**
 * Answers the host's JSON on this process's stdin. It never throws and sets no exit code, because
 * exit 2 would block the agent.
 */
export function runHook(event: string | undefined): void {
  const warnings = new Set<string>();
  try {
    const output = respond(event, (text) => warnings.add(text));
    if (output && !writeLine(1, output)) warnings.add('The reply could not be written.');
  } catch (error) {
    warnings.add((error as Error).message);
  }
  for (const warning of warnings) writeLine(2, `${HOOK_FORMAT}: ${plainLine(warning)}`);
}

function respond(name: string | undefined, warn: (text: string) => void): string {
  const event = HOOK_EVENTS.find((one) => one === name);
  if (!event) throw new Error(`Name one of these: ${HOOK_EVENTS.join(', ')}.`);
  const input = parseJson(readInput());
  if (!isRecord(input)) throw new Error("Expected Claude Code's JSON object on standard input.");
  const root = storeRoot(typeof input.cwd === 'string' ? input.cwd : '');
  if (!root) return '';

  const disk = hookFiles(root, homesOf(process.env).claude);
  const onSkip = (file: string, reason: string): void => warn(`Skipped ${file}: ${reason}.`);
  const files = skippingFailures(disk, (file, error) => onSkip(file, (error as Error).message));
  // A teammate may run Foundry in a project that commits this script.
  if (foundryHookSource(files, event)) return '';
  readMemoryConfig(files, warn);
  return RESPONSES[event]({
    input,
    files,
    today: today(),
    onSkip,
    log: (logged) => logEvent(root, logged, warn),
  });
}

/** The host's `cwd` follows a worktree. Inside a submodule, the project's own memory applies. */
function storeRoot(cwd: string): string | undefined {
  const project = process.env.CLAUDE_PROJECT_DIR;
  const nearest = nearestRoot(cwd || project || process.cwd());
  if (hasStore(nearest)) return nearest;
  return project && nearest.startsWith(resolve(project) + sep) && hasStore(project)
    ? project
    : undefined;
}
