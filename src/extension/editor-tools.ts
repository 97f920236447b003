import { extensions, lm } from 'vscode';
import type { EditorTool } from '../core/views/trees/editor-tools';

/** The tools that the editor knows of. Reading them starts no server and no extension. */
export function editorTools(): EditorTool[] {
  const owners = new Map<string, string>();
  for (const { id, packageJSON } of extensions.all) {
    const { contributes, displayName, isBuiltin } = packageJSON;
    const declared: unknown = isBuiltin ? [] : contributes?.languageModelTools;
    for (const tool of Array.isArray(declared) ? declared : [])
      owners.set(tool?.name, String(displayName ?? id));
  }
  return lm.tools.map(({ name, description, inputSchema = {}, tags }) => ({
    definition: { name, description, inputSchema: { ...inputSchema } },
    addedBy: tags.includes('mcp') ? 'an MCP server' : owners.get(name),
  }));
}
