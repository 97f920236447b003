import { lastOutput } from './servers';

export const AGENT_ERRORS = {
  agentUsage: () =>
    'Give a name, and then a command or saved requests: footprint capture --agent NAME -- COMMAND, ' +
    'or footprint capture --agent NAME --from FILE',
  agentNameInvalid: () => "An agent's name takes letters, digits, dots, dashes and underscores.",
  agentNotMeasured: (name: string, cause: string, output: string) =>
    `${name} was not measured: ${cause} Any earlier measurement is kept.${lastOutput(output)}`,
  requestsBare: (name: string) =>
    `${name} was not measured: no request had a system prompt, a tool or an output schema, so ` +
    'nothing comes before its conversation. Run a command that reaches the agent itself.',
  requestUnknown: (file: string) =>
    `${file} holds no request to a model. Give the JSON body of one, a list of them, or one a line.`,
  requestNotJson: (file: string, fault: string) =>
    `${file} is not plain JSON: ${fault}, and try again.`,
  captureDamaged: (file: string) =>
    `${file} is damaged, perhaps by a merge. Restore it, or measure again.`,
  hooksAlone: () => '--hooks takes no name, command or --agent: footprint capture --hooks',
  hooksNone: () =>
    "No start hook here needs measuring: none adds a command's output when a session starts.",
  hookFailed: (hook: string, cause: string, output: string) =>
    `The ${hook} ${cause}, so nothing was saved. Fix it, and measure again.${lastOutput(output)}`,
};
