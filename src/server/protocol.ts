// What the server offers beyond LSP. The client only draws it: all wording comes from here.
// Labels are safe to show as they are, and Markdown has users' text escaped.

import type { PageData } from '../core/views/page/types';
import type { Status } from '../core/views/status';
import type { EditorTool } from '../core/views/trees/editor-tools';
import type { Node } from '../core/views/trees/node';
import type { StartCommand } from '../core/base/problem';
import type { CommandName } from '../core/base/titles';

export interface FileLine {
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

export interface TreeNode extends Pick<Node, 'label' | 'description' | 'icon' | 'tone' | 'action'> {
  /** Stable across changes, and unique in its tree. */
  id: string;
  /** Markdown. */
  tooltip?: string;
  /** Absent on a leaf. */
  children?: 'collapsed' | 'expanded';
  place?: FileLine;
  target?: Target;
}

/** The argument of every command. `uri` picks the project; `ids` are items of it. */
export interface Target {
  uri?: string;
  /** The cursor's line in that file, zero-based. */
  line?: number;
  ids?: string[];
  /** The id of a surface. */
  surface?: string;
  /** For `footprint.planSavings`: the target, as `40%` or `5000`. Without it the user is asked. */
  goal?: string;
  /** Of the item: a section for `footprint.sectionToRule`, a parameter for `footprint.shorten`. */
  part?: string;
  /** For `footprint.saveSurface`: the tag that selects from that surface. */
  tag?: string;
  /** For `footprint.defer`: move the tools into their MCP server's catalog. */
  catalog?: boolean;
  /** For `footprint.importUsage`: paths of logs, in place of this project's own sessions. For `footprint.measureHost`: Copilot Chat's. */
  logs?: string[];
  /** For `footprint.applyFix`: the number that a code action gave its fix. */
  fix?: number;
  /** For `footprint.revert`: the change to take back. Without it, the latest. */
  change?: string;
  /** For `footprint.measureServer`: a server that the project defines. */
  proposal?: StartCommand;
}

/** The first row sums up, and has the exact `text` that a prompt would inject. The rest are matches. */
export interface RetrievalRow {
  label: string;
  description?: string;
  detail?: string;
  text?: string;
  place?: FileLine;
}

export interface Usable {
  /** `.foundry`, only a MEMORY.md, or neither. Absent while that is not known. */
  memory?: 'store' | 'file' | 'none';
  /** Whether each can do anything now. One that is not listed always can. */
  commands: Partial<Record<CommandName, boolean>>;
}

export interface Requests {
  /** For the project that a command would act on. */
  'footprint/usable': { params: Target; result: Usable };
  'footprint/retrieval': { params: { uri?: string; prompt: string }; result: RetrievalRow[] };
  /** For the active file's project. Null where the workspace has no items. */
  'footprint/status': { params: Target; result: Status | null };
  /** The children of a node, or the roots. No roots: show the empty view's advice. */
  'footprint/tree': { params: { view: 'floor' | 'memory'; parent?: string }; result: TreeNode[] };
  /** Gives the server the editor's own tools, which the floor's tree then lists. */
  'footprint/editorTools': { params: { tools: EditorTool[] }; result: null };
  /** The report page without data. The client posts it the data, and again on each change. */
  'footprint/reportShell': { params: object; result: string };
  /** `footprint/changed` follows once the surface's plan is ready. */
  'footprint/reportData': { params: Target; result: PageData };
  /** Asks the user for a model, by `footprint/pick`. */
  'footprint/previewModel': { params: Target; result: undefined };
}

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M]['params'];
export type Result<M extends Method> = Requests[M]['result'];

/** `footprint/input`, to the client: a question that takes a text. Null cancels. */
export interface InputRequest {
  title: string;
  prompt?: string;
  placeHolder?: string;
  value?: string;
  password?: boolean;
  /** The client sends each `text` that is typed to the server, by `footprint/validate`. */
  validates?: boolean;
}

/** What to show under an input box. Null where the text is fine. */
export type Validation = { message: string; isRefused: boolean } | null;

/** `footprint/pick`, to the client. It answers with the positions of the chosen options. */
export interface PickRequest {
  title: string;
  placeHolder?: string;
  options: { label: string; description?: string; picked?: boolean; alwaysShow?: boolean }[];
  /** Several can be ticked. */
  many?: boolean;
}

/** `footprint/steps`, to the client. It answers with the positions of the ticked steps. */
export interface StepsRequest {
  hint: string;
  /** The largest things that no step does. They come first where the target is out of reach. */
  byHand: string[];
  isOutOfReach: boolean;
  steps: { label: string; detail: string; group: string; ticked: boolean }[];
}

/** `footprint/total`, to the server, while steps are being ticked. It answers with one line. */
export interface TotalRequest {
  ticked: number[];
}

/** `footprint/preview`, to the client. It shows the diff, and answers whether to make the edit. */
export interface PreviewRequest {
  title: string;
  /** The recount. */
  outcome: string;
  /** What may stop working. Nothing more is asked after the preview. */
  warning?: string;
  files: { file: string; before: string; after: string }[];
}

/** `footprint/askModel`, to the client, which puts it to the editor's own language model. */
export interface ModelRequest {
  prompt: string;
}

export type ModelAnswer =
  | { outcome: 'answered'; text: string; model: string }
  | { outcome: 'failed'; message: string }
  | { outcome: 'no-model' }
  | { outcome: 'cancelled' };

/** `footprint/save`, to the client. It answers, for each file, whether that is now saved. */
export interface SaveRequest {
  uris: string[];
}

export interface Notifications {
  /** To the client: the user chose this command by a message's button. */
  'footprint/run': { command: string; target: Target };
  /** To the client: ask for the status, the trees and the report again. */
  'footprint/changed': null;
  /** To the server: the user has trusted the workspace. */
  'footprint/trusted': null;
}

/**
 * The server's commands are run by `workspace/executeCommand` with one Target. It applies its own
 * edits and shows its own messages. A client with `views` registers them itself, to add the active
 * file: those in package.json, and these, which only a code action runs.
 */
export const ACTION_COMMANDS = [
  'footprint.applyFix',
  'footprint.sectionToRule',
  'footprint.shorten',
  'footprint.chooseTools',
];
