// Plays the game's sounds. A browser allows none until the player has clicked, tapped or pressed a key.

const sounds = (() => {
  /** @type {AudioContext | undefined} */
  let output;
  /** @type {Map<number, Promise<AudioBuffer>>} */
  const decoded = new Map();
  /** @type {Map<number, AudioBufferSourceNode>} */
  const playing = new Map();

  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => (output ??= new AudioContext()).resume().catch(() => {}), true);
  }

  // These are called by `src/ui/platform/browser/sound.rs`.
  return {
    /**
     * @param {number} id Names this playing of the sound.
     * @param {number} source Names `wav`, which is decoded only once.
     * @param {Bytes} wav
     * @param {number} volume
     * @param {number} speed
     */
    play(id, source, wav, volume, speed) {
      if (output?.state !== "running") return;
      const buffer = decoded.get(source) ?? output.decodeAudioData(wav.slice().buffer);
      const node = new AudioBufferSourceNode(output, { playbackRate: speed });
      const end = () => playing.get(id) === node && playing.delete(id);
      decoded.set(source, buffer);
      playing.set(id, node);
      node.connect(new GainNode(output, { gain: volume })).connect(output.destination);
      node.onended = end;
      buffer.then((buffer) => Object.assign(node, { buffer }).start(), end);
    },

    /** @param {number} id */
    isPlaying: (id) => playing.has(id),

    /** @param {number} id */
    stop(id) {
      playing.get(id)?.disconnect();
      playing.delete(id);
    },
  };
})();
