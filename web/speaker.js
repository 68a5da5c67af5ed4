// Plays the sounds that the game makes. A browser lets a page be heard only after a click or a key.

export class Speaker {
  #audio;
  #output;
  #buffers = new Map();
  /** The volume of each endless sound that has begun, and the level that is wanted for each. */
  #loops = new Map();
  #levels = new Map();

  constructor() {
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake(), true);
  }

  isOpen() {
    return this.#audio !== undefined;
  }

  /** `samples` is a view of the game's memory, and is copied. */
  learn(name, samples, rate) {
    const buffer = this.#audio.createBuffer(1, samples.length, rate);
    buffer.getChannelData(0).set(samples);
    this.#buffers.set(name, buffer);
    if (this.#levels.has(name)) this.setLoop(name, this.#levels.get(name));
  }

  play(name, left, right, pitch, delay) {
    const buffer = this.#buffers.get(name);
    if (!buffer || this.#audio.state !== "running") return;
    const source = new AudioBufferSourceNode(this.#audio, { buffer, playbackRate: pitch });
    const stereo = new ChannelMergerNode(this.#audio, { numberOfInputs: 2 });
    [left, right].forEach((gain, channel) => {
      source.connect(new GainNode(this.#audio, { gain })).connect(stereo, 0, channel);
    });
    stereo.connect(this.#output);
    source.start(this.#audio.currentTime + delay);
  }

  setLoop(name, level) {
    this.#levels.set(name, level);
    const buffer = this.#buffers.get(name);
    if (!buffer) return;
    if (!this.#loops.has(name)) {
      const source = new AudioBufferSourceNode(this.#audio, { buffer, loop: true });
      const volume = new GainNode(this.#audio, { gain: 0 });
      source.connect(volume).connect(this.#output);
      source.start();
      this.#loops.set(name, volume);
    }
    this.#loops.get(name).gain.setTargetAtTime(level, this.#audio.currentTime, 0.05);
  }

  #wake() {
    if (!this.#audio && globalThis.AudioContext) {
      this.#audio = new AudioContext();
      // It turns down what would clip.
      const limit = { threshold: -3, knee: 0, ratio: 20, attack: 0, release: 0.25 };
      this.#output = new DynamicsCompressorNode(this.#audio, limit);
      this.#output.connect(this.#audio.destination);
    }
    this.#audio?.resume();
  }
}
