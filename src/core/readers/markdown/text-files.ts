const BINARY = new Set(
  [
    'png jpg jpeg gif webp ico bmp tif tiff avif heic psd',
    'pdf doc docx xls xlsx ppt pptx odt ods',
    'zip gz tgz bz2 xz 7z tar jar whl',
    'mp3 mp4 mov wav ogg webm ttf otf woff woff2 eot',
    'exe dll so dylib bin wasm pyc class db sqlite parquet pkl npy',
  ].flatMap((group) => group.split(' ')),
);

/** By name alone, so that a large image is never read. */
export function isTextFile(file: string): boolean {
  return !BINARY.has(file.slice(file.lastIndexOf('.') + 1).toLowerCase());
}
