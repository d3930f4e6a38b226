// Sounds. Browsers allow them only after a tap, so make the AudioContext in a tap's handler.

/** @typedef {{notesHz: number[], apartS: number, ringS: number, gain: number, type?: OscillatorType}} Tune */

/**
 * @param {AudioContext} audio
 * @param {Tune} tune
 */
export function play(audio, { notesHz, apartS, ringS, gain, type = "sine" }) {
  audio.resume(); // a device that has slept suspends it
  for (const [index, frequency] of notesHz.entries()) {
    const at = audio.currentTime + index * apartS;
    const note = new OscillatorNode(audio, { frequency, type });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(gain, at).exponentialRampToValueAtTime(0.001, at + ringS);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + ringS);
  }
}
