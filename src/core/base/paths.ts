export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** The folders that hold a path, nearest first, ending in ''. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== '';) folders.push((folder = parentOf(folder)));
  return folders;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function isWithinAny(folders: ReadonlySet<string>, path: string): boolean {
  for (let step = path; !folders.has(step); step = parentOf(step)) if (step === '') return false;
  return true;
}

export function isOutside(path: string): boolean {
  return /^(\.\.|~)(\/|$)|^\/|^[a-z]:\//i.test(path);
}
