import { captureFile } from '../../core/hosts/capture';
import type { HostId } from '../../core/hosts/hosts';
import { splitHostRequest } from '../../core/ledger/split-host-request';
import type { HostRequest } from '../../core/ledger/split-host-request';
import { loadPricer } from '../../core/pricing/load-pricer';
import { findModel } from '../../core/pricing/models';
import type { Project } from '../../core/project/project';
import type { DiskFiles } from '../disk-files';
import { capturesOf } from '../locate-project';
import { writeAtomically } from '../write';

/** Keeps a request's counts and names in the home folder, and gives the file. */
export async function saveCapture(
  project: Project & { onDisk: DiskFiles },
  host: HostId,
  request: HostRequest,
): Promise<string> {
  const { onDisk } = project;
  const { shown } = await project.onEveryHost();
  const surface = shown.surfaces.all().find((one) => one.host === host);
  if (!surface) throw new Error(`${host} has no surface.`);
  const model = findModel(request.model ?? '') ?? surface.model;
  const capture = splitHostRequest(request, surface, await loadPricer(model.id));
  const file = captureFile(capturesOf(onDisk.root), host);
  writeAtomically(onDisk.absolute(file), `${JSON.stringify(capture, null, 2)}\n`, 0o600);
  return file;
}
