const { appendFileSync } = process.getBuiltinModule('node:fs');
// eslint-disable-next-line @typescript-eslint/no-require-imports -- the editor provides it this way alone
const { commands, LanguageModelTextPart, lm, window, workspace } = require('vscode');

const MODEL = {
  id: 'first-sentence',
  name: 'First Sentence',
  family: 'test',
  version: '1',
  maxInputTokens: 8000,
  maxOutputTokens: 1000,
  capabilities: {},
};

const provider = {
  provideLanguageModelChatInformation: () => [MODEL],
  provideTokenCount: async () => 1,
  async provideLanguageModelChatResponse(_model, [{ content }], _options, progress) {
    const prompt = content.map(({ value }) => value).join('');
    const log = `${workspace.workspaceFolders[0].uri.fsPath}/prompts.log`;
    appendFileSync(log, `${JSON.stringify(prompt)}\n`);
    const [, sentence] = /<description>\n([^]*?\.)\s/.exec(prompt);
    for (const word of sentence.split(/(?= )/)) progress.report(new LanguageModelTextPart(word));
  },
};

// It starts on a command, so that a case sees the editor without a model first.
exports.activate = () =>
  commands.registerCommand('testModel.start', () => {
    lm.registerLanguageModelChatProvider('test-model', provider);
    void window.showInformationMessage('The test model is there.');
  });
