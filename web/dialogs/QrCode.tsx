import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** What the largest QR code holds, at the lowest level of error correction. */
export const MAX_QR_BYTES = 2953;
const QUIET_ZONE = 4;

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "L", border: QUIET_ZONE });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, path: squares.join("") };
  }, [text]);
  // Whole pixels to a module, and at least three, so that a camera can read it off a screen.
  const width = size * Math.max(3, Math.round(220 / size));
  return (
    <svg
      class="qr"
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${size} ${size}`}
      width={width}
    >
      <path d={path} />
    </svg>
  );
}
