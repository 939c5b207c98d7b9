export type Bytes = Uint8Array<ArrayBuffer>;

export const bytesOf = async (content: Blob): Promise<Bytes> =>
  new Uint8Array(await content.arrayBuffer());

export const textToBytes = (text: string): Bytes => new TextEncoder().encode(text);

export function sameContent(one: string | Bytes, other: string | Bytes): boolean {
  if (typeof one === "string" || typeof other === "string") return one === other;
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

export function toBase64(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}

export function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
