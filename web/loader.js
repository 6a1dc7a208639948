// Fetches a game and its files, and gives it what `src/page.rs` asks of a page.

import { watchTyping } from "./typing.js";

// `PickedFile` has the same limit.
const MAX_PICKED_BYTES = 64 << 20;

const [canvas, field, notice, message, bar, again, offers, icon] =
  ["canvas", "input", "main", "p", "progress", "button", "nav", "link"]
    .map((tag) => document.querySelector(tag));
const files = new Map();
// The files that are fetched only when they are wanted: each path with its name on the site.
const onDemand = new Map();
// For each of those, null while it is on its way, or why it failed.
const fetches = new Map();
const speakers = [];
// As the JSON of the game's `InputEvent`.
const inputs = [];
const send = (event) => inputs.push(JSON.stringify(event));
let keyLabels = new Map();
let contextLosses = 0;
let state = "loading";

function end(failure) {
  // A panic is followed by an error that says less.
  if (state === "ended") return;
  state = "ended";
  if (failure) console.error(failure);
  setFullscreen(false);
  field.blur();
  message.textContent = failure ?? "The game has ended.";
  [notice.hidden, bar.hidden, again.hidden] = [false, true, false];
  wakeSpeakers();
}

const isFullscreen = () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);

// The whole page goes fullscreen, so that the hidden field is in it. An iPhone has no way to, and
// any browser may refuse; the game learns that from `isFullscreen`.
async function setFullscreen(fullscreen) {
  if (fullscreen === isFullscreen()) return;
  const page = document.documentElement;
  try {
    if (fullscreen) await (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page);
    else await (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  } catch (error) {
    console.info(`Fullscreen was refused: ${error.message}`);
  }
}

function linkTo(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  return Object.assign(document.createElement("a"), { href, download: name });
}

function pickFile(accept) {
  // Without a gesture, a browser opens nothing and says nothing.
  if (navigator.userActivation?.isActive === false) return send({ FilePicked: null });
  const picker = document.querySelector("input[type=file]");
  Object.assign(picker, { accept, value: "" });
  picker.oncancel = () => send({ FilePicked: null });
  picker.onchange = () => {
    const [file] = picker.files;
    if (!file) return send({ FilePicked: null });
    const answer = (base64) => send({ FilePicked: { name: file.name, base64 } });
    if (file.size > MAX_PICKED_BYTES) return answer({ Err: "the file is past the limit of 64 MiB" });
    const reader = new FileReader();
    reader.onload = () => answer({ Ok: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => answer({ Err: reader.error.message });
    reader.readAsDataURL(file);
  };
  picker.click();
}

async function startFetch(path) {
  if (files.has(path) || !onDemand.has(path) || fetches.get(path) === null) return;
  fetches.set(path, null);
  try {
    files.set(path, new Uint8Array(await (await get(onDemand.get(path))).arrayBuffer(), 1));
    fetches.delete(path);
  } catch (error) {
    fetches.set(path, `it could not be fetched: ${error.message}`);
  }
}

// A game may load a file that has not come, as a replay that seeks does. It must have it at once,
// and a request that blocks can give bytes only as text.
function fetchNow(path) {
  console.warn(`The game stands still for ${path}. Load it in the background first.`);
  const request = new XMLHttpRequest();
  request.open("GET", onDemand.get(path), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  // The first byte is not the file's: see `write_site`.
  files.set(path, Uint8Array.from(request.responseText.slice(1), (sign) => sign.charCodeAt(0)));
}

function rumble(place, strength, duration) {
  const pad = navigator.getGamepads().filter(Boolean)[place];
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  pad?.vibrationActuator?.playEffect?.("dual-rumble", effect).catch(() => {});
}

globalThis.proscenium = {
  begin() {
    [state, notice.hidden] = ["playing", true];
    return canvas;
  },
  end,
  file(path) {
    if (!files.has(path) && onDemand.has(path)) fetchNow(path);
    return files.get(path);
  },
  startFetch,
  fetchFailure: (path) => (fetches.has(path) ? fetches.get(path) : ""),
  rumble,
  namesIn(prefix) {
    const paths = [...files.keys(), ...onDemand.keys()].filter((path) => path.startsWith(prefix));
    return paths.map((path) => path.slice(prefix.length).split("/")[0]);
  },
  download(name, bytes) {
    const link = linkTo(name, bytes);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
  offer: (name, bytes) => offers.append(Object.assign(linkTo(name, bytes), { text: `Save ${name}` })),
  pickFile,
  setTitle: (title) => (document.title = title),
  setIcon: (png) => (icon.href = URL.createObjectURL(new Blob([png], { type: "image/png" }))),
  isFullscreen,
  setFullscreen,
  contextLosses: () => contextLosses,
  isContextLost: () => canvas.getContext("webgl2").isContextLost(),
  keyLabel: (code) => keyLabels.get(code),
  nextInput: () => inputs.shift(),
  ...watchTyping(canvas, field, send),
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
canvas.addEventListener("webglcontextlost", (event) => {
  // This asks the browser to give the context back when it can.
  event.preventDefault();
  contextLosses += 1;
});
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
  // Only Chromium tells the keyboard's layout, and not in another site's frame.
  navigator.keyboard?.getLayoutMap?.().then((labels) => (keyLabels = labels), () => {});
  const index = await (await get("files.json")).json();
  bar.max = index.files.reduce((sum, [, length]) => sum + length, index.wasm);
  const [game, wasm, pack] =
    await Promise.all([import("./game.js"), ...["game_bg.wasm", "files.bin"].map(getWithProgress)]);
  index.onDemand.forEach((path, number) => onDemand.set(path, `file-${number}.bin`));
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
