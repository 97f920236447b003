import { EventEmitter, window, type Disposable, type TextEditor } from 'vscode';
import type { Target, TreeNode } from '../server/protocol';
import { SCHEMES } from './documents';

/** Of a command: a lens or a quick-fix passes a Target, a tree its node, and the palette nothing. */
export type Argument = Target | TreeNode | undefined;

/** The file and line that pick the floor. They outlast a visit to the output panel or a webview. */
export class ActiveFile {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  target: Target = {};

  constructor(subscriptions: Disposable[]) {
    const follow = (): void => this.follow(window.activeTextEditor);
    subscriptions.push(window.onDidChangeActiveTextEditor(follow));
    subscriptions.push(window.onDidChangeTextEditorSelection(follow));
    follow();
  }

  targetOf(argument: Argument): Target {
    return { ...this.target, ...(argument && 'label' in argument ? argument.target : argument) };
  }

  private follow(editor: TextEditor | undefined): void {
    if (!editor || !SCHEMES.includes(editor.document.uri.scheme)) return;
    const [uri, { line }] = [editor.document.uri.toString(), editor.selection.active];
    if (uri === this.target.uri && line === this.target.line) return;
    this.target = { uri, line };
    this.changed.fire();
  }
}
