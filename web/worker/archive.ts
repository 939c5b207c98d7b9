// Puts the files of one of the build's own zips, which are uncompressed, in Python's file system.
// Nothing is copied, and Python need not be running yet.

import type { PyodideAPI } from "pyodide";

// A file's header, as in section 4.3.7 of the zip format's APPNOTE.
const SIGNATURE = 0x04034b50;
const SIZE_AT = 18;
const NAME_LENGTH_AT = 26;
const EXTRA_LENGTH_AT = 28;
const NAME_AT = 30;

export function unpack(zip: Uint8Array, files: PyodideAPI["FS"], folder: string): void {
  const numbers = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const decoder = new TextDecoder();
  let header = 0;
  while (numbers.getUint32(header, true) === SIGNATURE) {
    const nameEnd = header + NAME_AT + numbers.getUint16(header + NAME_LENGTH_AT, true);
    const start = nameEnd + numbers.getUint16(header + EXTRA_LENGTH_AT, true);
    const end = start + numbers.getUint32(header + SIZE_AT, true);
    const path = `${folder}/${decoder.decode(zip.subarray(header + NAME_AT, nameEnd))}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, zip.subarray(start, end), { canOwn: true });
    header = end;
  }
}
