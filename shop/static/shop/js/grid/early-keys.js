// Runs before the page is drawn. What is typed or pasted while the rows load is kept, and played when they are there.
(() => {
  const MOVES = /^(Enter|Tab|Escape|Backspace|Delete|F2|Home|End|Page(Up|Down)|Arrow.+)$/;
  const SHORTCUTS = /^Key[ABDFGIYZ]$/;
  const recording = new AbortController();
  const options = { capture: true, signal: recording.signal };
  /** @type {((control: Control) => unknown)[]} Each is given the control that has the keys by then. */
  const kept = [];
  let lastKey = "";
  let composing = false;
  let loaded = false;

  const cellInput = () => document.getElementById("cell-input");
  const isForGrid = (/** @type {Event} */ { target }) => target === document.body || target === cellInput();

  /** @param {Control} control @param {string} text */
  function type(control, text) {
    if (!control.setRangeText) return;
    control.setRangeText(text, control.selectionStart, control.selectionEnd, "end");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The browser does nothing for a key that a script plays, so its part is done here.
   * @param {Control} control @param {KeyboardEventInit} init */
  function press(control, init) {
    if (!control.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }))) return;
    const { key } = init;
    if (!control.setRangeText || init.ctrlKey || init.metaKey) return;
    const { selectionStart: start, selectionEnd: end, value } = control;
    const caret = { ArrowLeft: Math.max(start - 1, 0), ArrowRight: end + 1, Home: 0, End: value.length }[key];
    if (caret !== undefined) control.setSelectionRange(caret, caret);
    else if (key === "Backspace" || key === "Delete") {
      const letter = key === "Delete" ? [end, end + 1] : [Math.max(end - 1, 0), end];
      if (start === end) control.setSelectionRange(letter[0], letter[1]);
      type(control, "");
    } else if (!MOVES.test(key)) type(control, key);
  }

  /** An input method writes into the box itself, and must not be disturbed there. */
  function keepComposedText() {
    const text = cellInput()?.value;
    if (!text) return;
    cellInput().value = "";
    kept.push((control) => type(control, text));
  }

  /** @param {Event} event @param {(control: Control) => unknown} play */
  function keep(event, play) {
    event.preventDefault();
    event.stopImmediatePropagation();
    keepComposedText();
    kept.push(play);
  }

  /** @param {KeyboardEvent} event */
  function keepKey(event) {
    const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (!isForGrid(event) || event.isComposing || event.keyCode === 229) return;
    const isLetter = [...key].length === 1 && !ctrlKey && !metaKey && !altKey;
    const isMove = MOVES.test(key) && (!altKey || key === "Enter") && !((ctrlKey || metaKey) && /Tab|Page/.test(key));
    const isShortcut = (ctrlKey || metaKey) && !altKey && SHORTCUTS.test(code);
    // As in the grid, Esc and then Tab leaves it.
    const leaves = key === "Tab" && lastKey === "Escape";
    if (key !== "Shift") lastKey = key;
    if (leaves || !(isLetter || isMove || isShortcut)) return;
    keep(event, (control) => press(control, { key, code, shiftKey, altKey, ctrlKey, metaKey }));
  }

  /** @param {ClipboardEvent} event */
  function keepPaste(event) {
    if (!isForGrid(event)) return;
    const data = Object.fromEntries(["text/plain", "text/html"].map((as) => [as, event.clipboardData.getData(as)]));
    const clipboardData = { getData: (/** @type {string} */ as) => data[as] };
    const paste = Object.assign(new Event("paste", { cancelable: true }), { clipboardData });
    keep(event, (control) => control.dispatchEvent(paste) && type(control, data["text/plain"]));
  }

  /** @param {Event} event */
  function holdBack(event) {
    if (!isForGrid(event)) return;
    event.stopImmediatePropagation();
    if (event.type !== "input") composing = event.type === "compositionstart";
    // Korean starts its next syllable straight after the last.
    if (event.type === "compositionend" && loaded) setTimeout(play);
  }

  function play() {
    loaded = true;
    if (recording.signal.aborted || (composing && kept.length)) return;
    recording.abort();
    if (composing) cellInput().dispatchEvent(new Event("compositionstart"));
    else keepComposedText();
    let control = cellInput();
    for (const step of kept) {
      const focused = document.activeElement;
      step(control);
      if (document.activeElement !== focused) control = /** @type {Control} */ (document.activeElement);
    }
    // The designer has clicked elsewhere since, which ends the typing in a cell.
    if (document.activeElement !== cellInput()) cellInput().dispatchEvent(new Event("blur"));
    document.getElementById("grid-frame").ariaBusy = "false";
  }

  addEventListener("keydown", keepKey, options);
  addEventListener("paste", keepPaste, options);
  for (const name of ["input", "compositionstart", "compositionend"]) addEventListener(name, holdBack, options);
  document.addEventListener("grid-loaded", play);
})();
