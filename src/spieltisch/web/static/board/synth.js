// The sounds, each made of a few tones and bursts of noise. Times are in seconds.

const ATTACK = 0.004;
const SILENT = 0.001;

// A voice has a `wave` at the frequency `hz`, or is noise below that frequency. It may glide `to` another.
const bell = (hz, at, length, gain) => [
  { wave: "sine", hz, at, length, gain },
  { wave: "sine", hz: 2 * hz, at, length: length / 2, gain: gain / 4 },
];

export const SOUNDS = {
  // A card slapped on felt.
  card: [
    { hz: 5000, to: 1200, at: 0, length: 0.08, gain: 0.3 },
    { wave: "sine", hz: 260, to: 140, at: 0, length: 0.07, gain: 0.16 },
  ],
  // Cards swept together, and knocked square.
  capture: [
    { hz: 1200, to: 6000, at: 0, length: 0.16, gain: 0.25 },
    { wave: "triangle", hz: 392, to: 300, at: 0.07, length: 0.1, gain: 0.22 },
    { wave: "triangle", hz: 294, to: 200, at: 0.15, length: 0.16, gain: 0.26 },
  ],
  // The noise carries it on a phone, whose speaker has no bass.
  bomb: [
    { hz: 2600, to: 120, at: 0, length: 0.8, gain: 0.36 },
    { wave: "triangle", hz: 140, to: 40, at: 0, length: 0.6, gain: 0.26 },
  ],
  turn: [...bell(659, 0, 0.25, 0.13), ...bell(880, 0.1, 0.35, 0.13)],
  // The same for winners, losers and spectators.
  end: [392, 523, 659, 784].flatMap((hz, note) => bell(hz, 0.12 * note, 0.3 + 0.12 * note, 0.13)),
};

function noise(audio, { hz, length }) {
  const { sampleRate } = audio;
  const buffer = audio.createBuffer(1, Math.ceil(length * sampleRate), sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = 2 * Math.random() - 1;
  const source = new AudioBufferSourceNode(audio, { buffer });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "lowpass", frequency: hz }))];
}

function tone(audio, { wave, hz }) {
  const source = new OscillatorNode(audio, { type: wave, frequency: hz });
  return [source, source];
}

export function synthesise(audio, name, time) {
  for (const voice of SOUNDS[name]) {
    const [start, end] = [time + voice.at, time + voice.at + voice.length];
    const [source, output] = (voice.wave ? tone : noise)(audio, voice);
    const volume = new GainNode(audio, { gain: 0 });
    output.frequency.setValueAtTime(voice.hz, start);
    output.frequency.exponentialRampToValueAtTime(voice.to ?? voice.hz, end);
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(voice.gain, start + ATTACK);
    volume.gain.exponentialRampToValueAtTime(SILENT, end);
    output.connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(end);
  }
}
