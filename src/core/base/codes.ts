export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Every diagnostic with its default severity. docs/diagnostics.md has an entry for each. */
export const CODES = {
  FLOOR_BUDGET_EXCEEDED: 'error',
  FLOOR_BUDGET_STALE: 'error',
  DESC_BUDGET_EXCEEDED: 'error',
  DESC_BUDGET_STALE: 'error',
  TOOLS_BUDGET_EXCEEDED: 'error',
  TOOLS_BUDGET_STALE: 'error',
  SKILLS_BUDGET_EXCEEDED: 'error',
  SKILLS_BUDGET_STALE: 'error',
  AGENTS_BUDGET_EXCEEDED: 'error',
  AGENTS_BUDGET_STALE: 'error',
  INSTRUCTIONS_BUDGET_EXCEEDED: 'error',
  INSTRUCTIONS_BUDGET_STALE: 'error',
  MEMORY_BUDGET_EXCEEDED: 'error',
  MEMORY_BUDGET_STALE: 'error',
  SERVERS_BUDGET_EXCEEDED: 'error',
  SERVERS_BUDGET_STALE: 'error',
  SURFACE_BUDGET_EXCEEDED: 'error',
  SURFACE_BUDGET_STALE: 'error',
  SURFACE_BUDGET_MISSING: 'error',
  SURFACE_INVALID: 'error',
  UNREAD_SINCE_PIN: 'error',
  PROJECT_UNCHECKED: 'error',

  CONFIG_INVALID: 'error',
  CONFIG_NAME_UNKNOWN: 'warning',
  LOCK_INVALID: 'warning',
  USAGE_INVALID: 'warning',
  FILE_UNREADABLE: 'error',
  LIMIT_EXCEEDED: 'error',
  SYNTAX_ERROR: 'error',

  TOOL_TOO_LARGE: 'warning',
  TOOLS_INCOMPLETE: 'error',
  DEFERRAL_INVALID: 'warning',
  COLD_TOOL: 'warning',
  SERVER_UNMEASURED: 'hint',
  SERVER_STALE: 'warning',
  SERVER_REMOVED: 'warning',

  SKILL_TOO_LONG: 'warning',
  FRONTMATTER_UNQUOTED: 'hint',
  FRONTMATTER_INVALID: 'warning',
  MODEL_MISSING: 'warning',
  MODEL_INVALID: 'warning',
  EFFORT_MISSING: 'warning',
  EFFORT_INVALID: 'warning',
  MODEL_OVERSIZED: 'hint',

  DESCRIPTION_TRUNCATED: 'warning',
  LISTING_TRUNCATED: 'warning',
  INSTRUCTIONS_TRUNCATED: 'warning',
  LINK_AS_TEXT: 'warning',
  INDEX_TRUNCATED: 'warning',
  INDEX_BUDGET_EXCEEDED: 'warning',
  INDEX_STALE: 'warning',
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof CODES;
