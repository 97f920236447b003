import { plainLabel } from '../core/base/text/escape';
import { TITLES } from '../core/base/titles';
import { MODEL_IDS, resolveModel, warningAboutModel } from '../core/pricing/models';
import { joined, methodOf } from '../core/views/wording';
import type { EditorProject } from './editor-project';
import { inputBox } from './input-box';
import type { PickRequest } from './protocol';
import type { Session } from './session';

/** Not a command, since it needs neither a folder nor the end of the scan. */
export async function previewModel(
  session: Session,
  { config, shown }: EditorProject,
): Promise<undefined> {
  const { connection, workspace } = session;
  const title = TITLES.previewModel;
  const ids = [...new Set([config.model, shown.model.id, ...MODEL_IDS])];
  const options = ids.map((id) => ({
    label: `${id === shown.model.id ? '$(check)' : '$(blank)'} ${plainLabel(id)}`,
    description: joined(id === config.model && "the project's model", methodOf(resolveModel(id))),
  }));
  const [at] = await connection.sendRequest<number[]>('footprint/pick', {
    title,
    placeHolder: "Choose the project's model to end a preview",
    options: [...options, { label: '$(edit) Not listed? Type a model id…', alwaysShow: true }],
  } satisfies PickRequest);
  if (at === undefined) return;
  const request = { title, prompt: 'Model id, such as gpt-5.5 or claude-opus-5' };
  const id = ids[at] ?? (await inputBox(session, request, warningAboutModel))?.trim();
  if (!id) return;
  workspace.preview({ model: id === config.model ? undefined : id });
}
