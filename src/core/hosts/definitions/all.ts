// One line for each host. docs/coding-agents.md summarizes their files.
export { agentsMd } from './agents-md';
export { claudeCode } from './claude-code/host';
export { cline } from './cline';
export { codex } from './codex';
export { copilot } from './copilot';
export { copilotCli } from './copilot-cli';
export { cursor } from './cursor';
export { gemini } from './gemini';
export { opencode } from './opencode';
