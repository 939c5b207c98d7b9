export type Bytes = Uint8Array<ArrayBuffer>;

export const bytesOf = async (content: Blob): Promise<Bytes> =>
  new Uint8Array(await content.arrayBuffer());

export const textToBytes = (text: string): Bytes => new TextEncoder().encode(text);

export function sameContent(one: string | Bytes, other: string | Bytes): boolean {
  if (typeof one === "string" || typeof other === "string") return one === other;
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
