// @ts-check
// A sound for each kind of card, so that a stack can be scanned without watching the screen.

/** @type {Record<string, number[]>} Notes, in hertz. */
const TUNES = { wanted: [660, 880, 1320], new: [660, 990], kept: [660], spare: [440], unsure: [330, 247], refused: [196, 196] };
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** Call this in answer to a tap: a browser lets nothing else turn sound on. */
export function allowSound() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

export function chime(/** @type {string} */ tune) {
  if (!audio) return;
  for (const [at, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.01, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
