/** The noise of printing, made from a burst of static: there is no recording to download. */

export class PrinterSound {
  private readonly context = new AudioContext();
  private readonly buffer = decayingNoise(this.context);

  /** A letter, a blank and a new line each sound different. */
  play(character: string): void {
    const { context, buffer } = this;
    if (context.state === "suspended") {
      void context.resume();
      return;
    }
    const [frequency, gain, playbackRate] =
      character === "\n" ? [320, 1.2, 0.3] : character === " " ? [700, 0.25, 1] : [1900, 0.6, 1];
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const filter = new BiquadFilterNode(context, {
      type: "bandpass",
      frequency: frequency * (0.9 + Math.random() * 0.2),
    });
    source.connect(filter).connect(new GainNode(context, { gain })).connect(context.destination);
    source.start();
  }
}

function decayingNoise(audio: AudioContext): AudioBuffer {
  const length = audio.sampleRate * 0.06;
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  const noise = (_: unknown, index: number) => (Math.random() * 2 - 1) * (1 - index / length) ** 5;
  buffer.copyToChannel(Float32Array.from({ length }, noise), 0);
  return buffer;
}
