import { skippingFailures } from '../../core/base/files';
import { captureFile } from '../../core/hosts/capture';
import { HOSTS } from '../../core/hosts/hosts';
import type { HostId } from '../../core/hosts/hosts';
import { listingBudgetOf } from '../../core/hosts/window';
import { basisOf } from '../../core/ledger/host-built-in';
import { splitHostRequest } from '../../core/ledger/split-host-request';
import type { HostRequest } from '../../core/ledger/split-host-request';
import type { Surface } from '../../core/ledger/surface';
import { loadPricer } from '../../core/pricing/load-pricer';
import { findModel } from '../../core/pricing/models';
import type { Project } from '../../core/project/project';
import type { DiskFiles } from '../disk-files';
import { capturesOf } from '../locate-project';
import { writeAtomically } from '../write';

/** A host's surface, whether or not its files are here. */
export async function surfaceOn(project: Project, host: HostId): Promise<Surface> {
  const { shown } = await project.onEveryHost();
  const surface = shown.surfaces.all().find((one) => one.host === host);
  if (!surface) throw new Error(`${host} has no surface.`);
  return surface;
}

/** Keeps a request's counts and names in the home folder, and gives the file. */
export async function saveCapture(
  project: Project & { onDisk: DiskFiles },
  host: HostId,
  request: HostRequest,
): Promise<string> {
  const { onDisk } = project;
  const surface = await surfaceOn(project, host);
  const model = findModel(request.model ?? '') ?? surface.model;
  const files = skippingFailures(project.files);
  const budget = listingBudgetOf(host, model, files, project.config.contextWindow);
  const split = splitHostRequest(request, surface, await loadPricer(model.id), budget);
  const capture = { ...split, basis: basisOf(HOSTS[host], split.model, files) };
  const file = captureFile(capturesOf(onDisk.root), host);
  writeAtomically(onDisk.absolute(file), `${JSON.stringify(capture, null, 2)}\n`, 0o600);
  return file;
}
