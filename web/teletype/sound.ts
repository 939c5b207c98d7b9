/** The noise of printing, made from a burst of static: there is no recording to download. */

let context: AudioContext | undefined;
let burst: AudioBuffer | undefined;

function decayingNoise(audio: AudioContext): AudioBuffer {
  const length = audio.sampleRate * 0.06;
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  const noise = (_: unknown, index: number) => (Math.random() * 2 - 1) * (1 - index / length) ** 5;
  buffer.copyToChannel(Float32Array.from({ length }, noise), 0);
  return buffer;
}

/** A letter, a blank and a new line each sound different. */
export function playSound(character: string): void {
  context ??= new AudioContext();
  burst ??= decayingNoise(context);
  if (context.state === "suspended") {
    void context.resume();
    return;
  }
  const [frequency, gain, playbackRate] =
    character === "\n" ? [320, 1.2, 0.3] : character === " " ? [700, 0.25, 1] : [1900, 0.6, 1];
  const source = new AudioBufferSourceNode(context, { buffer: burst, playbackRate });
  const body = new BiquadFilterNode(context, {
    type: "bandpass",
    frequency: frequency * (0.9 + Math.random() * 0.2),
  });
  source.connect(body).connect(new GainNode(context, { gain })).connect(context.destination);
  source.start();
}
