import type { RuleFolder } from './host';

const SCOPE_LINES: Record<RuleFolder['scope'], (globs: string[]) => string[]> = {
  paths: (globs) => ['paths:', ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)],
  applyTo: (globs) => [`applyTo: ${JSON.stringify(globs.flatMap(withoutBraces).join(','))}`],
  // This list is no YAML: it takes no quotes, and is split at every comma.
  alwaysApply: (globs) => [
    `globs: ${globs.flatMap(withoutBraces).join(',')}`.trimEnd(),
    'alwaysApply: false',
  ],
};

/** The frontmatter with which a rule in this folder loads only for files that match. */
export function scopeLines({ scope }: RuleFolder, globs: string[]): string[] {
  return ['---', ...SCOPE_LINES[scope](globs), '---'];
}

/** `*.{ts,tsx}` as `*.ts` and `*.tsx`. */
function withoutBraces(glob: string): string[] {
  const [, head, choices, tail] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices?.split(',').flatMap((one) => withoutBraces(head + one + tail)) ?? [glob];
}
