/** A path with slashes as part of a URI, where `#`, `?`, `:` and spaces mean nothing special. */
export function uriPath(path: string): string {
  // A round trip through bytes mends a lone surrogate, on which the encoder would throw.
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
}
