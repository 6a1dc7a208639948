// Text input that a canvas cannot take: input methods, a phone's keyboard, and the clipboard.
//
// While one of the game's text fields has the focus, so does a hidden field of the page's. Its plain
// keys are passed on to the canvas, and what an input method writes goes to `send`.

// A phone sends no Backspace to an empty field.
const FILLER = " ";

export function watchTyping(canvas, field, send) {
  let isTyping = false;
  let clipboard = "";
  let isPastingByKey = false;

  const focusCanvas = canvas.focus.bind(canvas);
  const focusField = () => field.focus({ preventScroll: true });
  const refill = () => (field.value = FILLER);
  const isPaste = (event) => {
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    return (event.ctrlKey || event.metaKey) && letter.toLowerCase() === "v";
  };

  // The game focuses the canvas at every press, which would close a phone's keyboard.
  canvas.focus = () => (isTyping ? focusField() : focusCanvas());
  // An iPhone opens its keyboard only from within a gesture, which a tick is not.
  canvas.addEventListener("touchend", () => isTyping && focusField());

  // To the game, the canvas and the field are one.
  for (const type of ["focus", "blur"]) {
    addEventListener(type, (event) => {
      if ([canvas, field].includes(event.relatedTarget)) event.stopPropagation();
      else if (event.target === field) canvas.dispatchEvent(new FocusEvent(type));
    }, true);
  }

  for (const type of ["keydown", "keyup"]) {
    field.addEventListener(type, (event) => {
      const isForInputMethod =
        event.isComposing || event.keyCode === 229 || ["Dead", "Unidentified"].includes(event.key);
      if (isForInputMethod && type === "keydown") return;
      const { key, repeat, location, ctrlKey, shiftKey, altKey, metaKey } = event;
      // A phone's Enter and Backspace may come with no code.
      const code = event.code || key;
      const copy = { key, code, repeat, location, ctrlKey, shiftKey, altKey, metaKey };
      canvas.dispatchEvent(new KeyboardEvent(type, copy));
      event.preventDefault();
    });
  }
  field.addEventListener("compositionupdate", (event) => send({ Compose: event.data }));
  field.addEventListener("compositionend", (event) => {
    send({ Compose: "" });
    if (event.data) send({ Text: event.data });
    refill();
  });
  field.addEventListener("beforeinput", (event) => {
    if (event.isComposing || event.inputType.includes("Composition")) return;
    event.preventDefault();
    if (event.inputType === "deleteContentBackward") {
      send({ KeyDown: "Backspace" });
      send({ KeyUp: "Backspace" });
    } else if (event.data) {
      send({ Text: event.data });
    }
  });

  // Reloading, zooming, the address bar, tabs and the tools stay the browser's.
  const isForBrowser = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
    ["F5", "F12"].includes(key) ||
    (altKey && !isTyping && ["ArrowLeft", "ArrowRight", "Home"].includes(key)) ||
    ((ctrlKey || metaKey) && (shiftKey ? /^[rij+]$/i : /^[rltwnfp0-9=+-]$/i).test(key));

  // A page is given the clipboard only in a paste event, so Ctrl+V must be left to cause one. That
  // comes before the tick in which the game asks for the text.
  addEventListener("keydown", (event) => {
    isPastingByKey = isPaste(event);
    if (isPastingByKey || isForBrowser(event)) event.preventDefault = () => {};
  }, true);
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    clipboard = event.clipboardData.getData("text/plain");
    if (isTyping && !isPastingByKey) send({ Text: clipboard });
    isPastingByKey = false;
  });

  return {
    // The caret is in device pixels. An input method puts its list beside it.
    startTyping(x, y, height) {
      const [left, top, size] = [x, y, height].map((it) => `${it / devicePixelRatio}px`);
      Object.assign(field.style, { left, top, height: size });
      if (isTyping) return;
      isTyping = true;
      refill();
      focusField();
    },
    stopTyping() {
      isTyping = false;
      if (document.activeElement === field) focusCanvas();
    },
    clipboard: () => clipboard,
    // Unlike `navigator.clipboard`, this works in another site's frame, which is where itch.io
    // puts a game.
    copy(text) {
      clipboard = text;
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      document.execCommand("copy");
      document.removeEventListener("copy", fill);
    },
  };
}
