/** Input past one of these is refused by name. docs/limits.md states each. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  /** Levels of JSON or YAML. */
  nesting: 200,
  /** Files in a chain of source imports. */
  importDepth: 32,
  /** Linked folders on the way to one file. */
  linkDepth: 3,
} as const;
