/** What a host's listing says of one skill, command or agent. */
export interface Listed {
  name: string;
  description: string;
  file: string;
}

/** The frontmatter key that says when a rule loads. */
export type ScopeKey = 'paths' | 'applyTo' | 'alwaysApply';

export interface RuleFolder {
  folder: string;
  suffix: string;
  scope: ScopeKey;
}

export interface InstructionFacts {
  /** File names that load on every turn from the project's folder, and on demand from below it. */
  names: string[];
  /** Whole paths that load on every turn. */
  files: string[];
  rules: RuleFolder[];
  /** Files that load only where none of the others lies beside them. */
  givesWay?: Record<string, string[]>;
  /** A file that takes another's place at the project's root does so in subfolders too. */
  rootDecides?: boolean;
  /** Hops of `@path` imports. */
  importDepth: number;
  /** Block-level HTML comments and frontmatter are not sent. */
  stripsComments?: boolean;
  /** A larger file is skipped whole. */
  maxFileBytes?: number;
  /** The files from the project's root down to a folder are cut at this size, together. */
  maxChainBytes?: number;
}

export interface SkillFacts {
  folders: string[];
  /** Characters of one description. */
  descriptionCap?: number;
  /** `when_to_use` is listed after the description. */
  listsWhenToUse?: boolean;
  /** With no description, the body's first paragraph is listed. Other hosts skip such a skill. */
  describesFromBody?: boolean;
  /** How a skill is kept out of the listing. */
  manualBy?: 'frontmatter' | 'openai.yaml';
  line(skill: Listed): string;
}

/** How much of MEMORY.md loads. */
export interface MemoryCap {
  lines: number;
  bytes: number;
}

/** Paths are relative to the project, or start with `~/`. */
export interface Host {
  title: string;
  /** Its own folders, such as `.claude`. */
  homes: string[];
  defersMcpTools: boolean;
  /** Characters for the whole skill listing, by default. */
  listingBudget?(contextWindow: number | undefined): number;
  memoryCap?: MemoryCap;
  instructions: InstructionFacts;
  skills: SkillFacts;
  /** Commands that are not `listed` load only when the user types them. */
  commands: { folders: string[]; suffix: string; listed: boolean };
  agents: { folders: string[] };
}
