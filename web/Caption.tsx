/** A caption is plain text. What stands between two backquotes is set as code. */
export function Caption({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, at) => (at % 2 ? <code translate={false}>{part}</code> : part))}</>;
}
