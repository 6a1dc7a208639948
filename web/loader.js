// Fetches a game and its files, and gives it what `src/page.rs` asks of a page.

const [canvas, notice, message, bar, again] =
  ["canvas", "main", "p", "progress", "button"].map((tag) => document.querySelector(tag));
const files = new Map();
const speakers = [];
let state = "loading";

function end(failure) {
  // A panic is followed by an error that says less.
  if (state === "ended") return;
  state = "ended";
  if (failure) console.error(failure);
  if (document.fullscreenElement) document.exitFullscreen();
  message.textContent = failure ?? "The game has ended.";
  [notice.hidden, bar.hidden, again.hidden] = [false, true, false];
  wakeSpeakers();
}

globalThis.proscenium = {
  begin() {
    [state, notice.hidden] = ["playing", true];
    return canvas;
  },
  end,
  file: (path) => files.get(path),
  setTitle: (title) => (document.title = title),
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

// Browsers hold sound back until they are asked from within a gesture, which a tick is not.
function wakeSpeakers() {
  const isHeard = state === "playing" && !document.hidden;
  speakers.forEach((context) => (isHeard ? context.resume() : context.suspend()));
}
globalThis.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    speakers.push(this);
  }
};
for (const type of ["keydown", "pointerup", "touchend", "visibilitychange"]) {
  document.addEventListener(type, wakeSpeakers, true);
}

// The game takes every key that reaches the canvas, so the browser's own stop short of it.
addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && ["KeyR", "KeyL"].includes(event.code);
  if (isShortcut || ["F5", "F12"].includes(event.code)) event.stopPropagation();
}, true);
canvas.addEventListener("webglcontextlost", () => end("The browser took the graphics away."));
again.addEventListener("click", () => location.reload());

async function get(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

async function getWithProgress(name) {
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response((await get(name)).body.pipeThrough(counter)).arrayBuffer();
}

try {
  const index = await (await get("files.json")).json();
  bar.max = index.files.reduce((sum, [, length]) => sum + length, index.wasm);
  const [game, wasm, pack] =
    await Promise.all([import("./game.js"), ...["game_bg.wasm", "files.bin"].map(getWithProgress)]);
  let start = 0;
  for (const [path, length] of index.files) {
    files.set(path, new Uint8Array(pack, start, length));
    start += length;
  }
  await game.default({ module_or_path: wasm });
  // The game asks for the canvas in a task of its own.
  setTimeout(() => state === "loading" && end(), 1000);
} catch (error) {
  end(`The game could not be loaded: ${error.message}`);
}
