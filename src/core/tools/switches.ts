import { valueAt } from '../base/text/values';
import { sdkWithId } from '../sdks/lookup';
import { MCP_SWITCH } from '../sdks/mcp/switch';
import type { Switch } from '../sdks/sdk';
import type { Facts, ToolFact, Written } from './facts';

export function isOn({ fields }: Written, { path, on }: Switch): boolean {
  return valueAt(fields, ...path) === on;
}

/** Undefined where the format has no switch. */
export function switchOf(tool: ToolFact, format: string, facts: Facts): Switch | undefined {
  const { switchFor } = sdkWithId(format);
  // A definition of the user's own may pass `_meta` on, but no edit of ours can count on it.
  if (!switchFor) return isOn(tool, MCP_SWITCH) ? MCP_SWITCH : undefined;
  const { fields, evidence } = tool;
  const { language, packages } = facts;
  const isMadeBySdk = evidence.sdk !== undefined;
  return switchFor({ language, packages, fields, schemaKey: evidence.schemaKey, isMadeBySdk });
}

/** Why the project's packages don't allow the switch. */
export function versionObstacle(own: Switch, { language, packages }: Facts): string | undefined {
  const [name, version] = (language !== 'data' && own.since?.[language]) || [];
  if (!name || !version || (packages?.has(name, version) ?? !own.isRecent)) return undefined;
  return `Deferring it needs ${name} ${version} or later. Update that package first.`;
}
