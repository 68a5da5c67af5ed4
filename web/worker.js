// One worker: it is sent the program, and then does one job after another.

import { initSync, runJob } from "./game.js";
import { Files } from "./store.js";

/** Breaks a job off, for the page to send it again with its "files" or the "atlas". */
class Need extends Error {}

const store = new Files();
let hasFiles = false;
let atlasFiles;

globalThis.host = {
  get store() {
    if (!hasFiles) throw new Need("files");
    return store;
  },
  atlas: {
    bytes(name) {
      if (!atlasFiles) throw new Need("atlas");
      return atlasFiles[name];
    },
  },
  workers: { countStep: () => postMessage({ step: true }) },
};

onmessage = ({ data: { program, server, work, input, files, atlas } }) => {
  if (program) {
    initSync({ module: program });
    return;
  }
  atlasFiles ??= atlas;
  hasFiles = files !== undefined;
  for (const [path, file] of files ?? []) store.set(path, file);
  try {
    const output = runJob(server, work, input);
    postMessage({ output }, [output.buffer]);
  } catch (error) {
    if (!(error instanceof Need)) throw error;
    postMessage({ needs: error.message });
  }
};
