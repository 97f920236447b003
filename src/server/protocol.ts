// What the server offers beyond LSP. The client only draws it: all wording comes from here.
// Labels are safe to show as they are, and Markdown has users' text escaped.

import type { PageData } from '../core/views/page/types';
import type { Proposal } from '../core/base/problem';

export interface Place {
  uri: string;
  /** Zero-based. */
  line: number;
}

export interface InitializationOptions {
  /** The client draws the status bar and trees, and registers the `footprint.*` commands. */
  views?: boolean;
  /** False in Restricted Mode, where no MCP server is started. */
  trusted?: boolean;
}

export interface Status {
  text: string;
  tooltip: string;
  /** Over a budget is `error`; well under one is `warning`. */
  state: 'fine' | 'warning' | 'error';
  /** No budget is pinned: offer "Pin budget". */
  offerPin: boolean;
  /** What `footprint.pin` would do now: pin a first budget, or raise or lower one. */
  pin?: { title: string; detail: string };
}

export interface TreeNode {
  /** Stable across changes, and unique in its tree. */
  id: string;
  label: string;
  description?: string;
  /** Markdown. */
  tooltip?: string;
  /** A codicon's name. */
  icon?: string;
  tone?: 'warning' | 'error';
  /** Absent on a leaf. */
  children?: 'collapsed' | 'expanded';
  place?: Place;
  /** For menus: what can be done with the item that `target` names. */
  action?: 'saveSurface' | 'showReport' | 'defer' | 'load' | 'measure';
  target?: Target;
}

/** The argument of every command. `uri` picks the project; `ids` are items of it. */
export interface Target {
  uri?: string;
  ids?: string[];
  /** The id of a surface. */
  surface?: string;
  /** For `footprint.saveSurface`: the tag that selects from that surface. */
  tag?: string;
  /** For `footprint.defer`: move the tools into their MCP server's catalog. */
  catalog?: boolean;
  /** For `footprint.importUsage`: paths of logs, in place of this project's own sessions. */
  logs?: string[];
  /** For `footprint.applyFix`: the number that a code action gave its fix. */
  fix?: number;
  /** For `footprint.measureServer`: a server that the project defines. */
  proposal?: Proposal;
}

export interface ModelChoice {
  id: string;
  detail: string;
  pinned: boolean;
  shown: boolean;
}

/** A step of "Which rung?". Ask again with the answer added, until it is `done`. */
export type LadderStep =
  | { type: 'pick'; title: string; options: { label: string; detail?: string; value: string }[] }
  | { type: 'input'; title: string; placeholder: string; problem?: string }
  | { type: 'done'; message: string };

export interface RetrievalPreview {
  /** One line: how much the prompt would inject, or why nothing. */
  summary: string;
  /** Exactly what it would inject. */
  text: string;
  rows: { label: string; description: string; detail: string; place: Place }[];
}

export interface Requests {
  /** Where an input step has a `problem`, the last answer was refused: drop it and ask again. */
  'footprint/ladder': { params: { uri?: string; answers: string[] }; result: LadderStep };
  'footprint/retrieval': { params: { uri?: string; prompt: string }; result: RetrievalPreview };
  /** For the active file's project. Null where the workspace has no items. */
  'footprint/status': { params: Target; result: Status | null };
  /** The children of a node, or the roots. No roots: show the empty view's advice. */
  'footprint/tree': { params: { view: 'floor' | 'memory'; parent?: string }; result: TreeNode[] };
  /** The report page without data. The client posts it the data, and again on each change. */
  'footprint/reportShell': { params: object; result: string };
  'footprint/reportData': { params: Target; result: PageData };
  'footprint/models': { params: Target; result: ModelChoice[] };
  /** Null ends the preview. An unknown id is an error whose message is for the user. */
  'footprint/previewModel': { params: { model: string | null }; result: null };
}

/** `footprint/input`, to the client: a value for an MCP config's `${input:…}`. Null cancels. */
export interface InputRequest {
  title: string;
  value?: string;
  password: boolean;
}

/** `footprint/pick`, to the client. It answers with the positions of the chosen options. */
export interface PickRequest {
  title: string;
  options: { label: string; description?: string; detail?: string; picked?: boolean }[];
  /** Several can be ticked. */
  many?: boolean;
}

/** `footprint/save`, to the client. It answers, for each file, whether that is now saved. */
export interface SaveRequest {
  uris: string[];
}

export interface Notifications {
  /** To the client: the user chose this command by a message's button. */
  'footprint/run': { command: string; target: Target };
  /** To the client: ask for the status and the trees again. */
  'footprint/changed': null;
  /** To the server: the user has trusted the workspace. */
  'footprint/trusted': null;
}

/**
 * Run by `workspace/executeCommand` with one Target. The server applies its own edits and shows
 * its own messages. A client with `views` registers them itself, to add the active file.
 */
export const SERVER_COMMANDS = [
  'footprint.applyFix',
  'footprint.pin',
  'footprint.defer',
  'footprint.load',
  'footprint.deferCold',
  'footprint.saveSurface',
  'footprint.chooseSurface',
  'footprint.switchHost',
  'footprint.toolToSkill',
  'footprint.measureServer',
  'footprint.chooseTools',
  'footprint.importUsage',
  'footprint.addFact',
  'footprint.rebuildIndex',
  'footprint.initMemory',
  'footprint.installHooks',
  'footprint.uninstallHooks',
] as const;

export type ServerCommand = (typeof SERVER_COMMANDS)[number];
