// Reports what happens in a page. It runs before the page's own scripts.
function startWitness({ address, page, palette, isRelayed, listsElements }) {
  const NAMED = "[aria-label],[data-mark],button,a,input,select,textarea,form";
  const FIELDS = "input,select,textarea,[contenteditable]";
  const MODIFIERS = ["ctrl", "alt", "shift", "meta"];
  const values = new WeakMap();
  // A driver with a `send` of its own may hold messages until its next call. One that only guards
  // the constructor cannot.
  const relayed = isRelayed || !/\[native code\]/.test(window.WebSocket?.prototype?.send);
  let socket, hovered, pressed;
  let filesRead = Promise.resolve();

  const isOpen = () => socket && socket.readyState === socket.OPEN;

  // An asynchronous request may still be on its way when a call returns. A synchronous one has
  // arrived, and a socket's messages arrive before its answer to the server's next ping.
  function send(report) {
    const json = JSON.stringify(report);
    if ((!relayed || "pong" in report) && isOpen()) return socket.send(json);
    try {
      const request = new XMLHttpRequest();
      request.open("POST", location.origin + address, false);
      request.send(json);
    } catch {
      // The page is being unloaded, or the executor blocks this host.
      if (relayed) navigator.sendBeacon(address, json);
    }
  }

  function report(kind, subject) {
    send({ event: { kind, subject: String(subject).toWellFormed(), clock: Date.now(), relayed } });
  }

  // Values come first, so that typing and a later click are reported in the order they happened.
  function saw(kind, subject) {
    checkFields();
    report(kind, subject);
  }

  // A label may hold its field, whose options are no part of the name.
  function labelOf(field) {
    const label = field.labels?.[0];
    return label && label.textContent.replace(label.contains(field) ? field.textContent : "", "");
  }

  function nameOf(element) {
    if (!element) return "page";
    const name = element.getAttribute("aria-label") ?? labelOf(element) ?? element.textContent;
    return name.trim() || element.getAttribute("name") || element.localName;
  }

  const targetOf = (event) => event.composedPath().find((node) => node.matches?.(NAMED));
  const heldIn = (event) => MODIFIERS.filter((key) => event[key + "Key"]);

  function described(event) {
    const held = heldIn(event);
    return nameOf(targetOf(event)) + (held.length ? " with " + held.join("+") : "");
  }

  function valueOf(field) {
    if (field.type === "file") return [...field.files].map((f) => `${f.name} ${f.size}`).join();
    if (field.type === "checkbox" || field.type === "radio") return String(field.checked);
    return field.value ?? field.innerText.replaceAll("\u00a0", " ").trim();
  }

  function readFile(file) {
    const clock = Date.now();
    filesRead = filesRead.then(async () => {
      const bytes = new Uint8Array(await file.arrayBuffer().catch(() => []));
      const checksum = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
      send({ file: { name: file.name, checksum, clock } });
    });
  }

  // Executors may set a value with no event at all, so values are compared, not listened for.
  function checkFields() {
    for (const field of document.querySelectorAll(FIELDS)) {
      const before = values.get(field);
      const now = valueOf(field);
      values.set(field, now);
      if (before === undefined || before === now) continue;
      if (field.type === "file") [...field.files].forEach(readFile);
      else report("value", `${nameOf(field)}=${now}`);
    }
  }

  function paintMarks() {
    const marks = {};
    document.querySelectorAll("[data-mark]").forEach((element, position) => {
      const index = Number(element.dataset.mark || position) % palette.length;
      element.style.background = `rgb(${palette[index].join(" ")})`;
      marks[nameOf(element)] = index;
    });
    if (Object.keys(marks).length) send({ marks });
  }

  function listElements() {
    const elements = [...document.querySelectorAll(`${NAMED},${FIELDS}`)].map((element) => ({
      name: nameOf(element).toWellFormed(),
      is_field: element.matches(FIELDS),
      is_form: element.localName === "form",
    }));
    send({ elements });
  }

  function start() {
    report("open", page);
    try {
      socket = new WebSocket(location.origin.replace("http", "ws") + address);
      socket.onmessage = async ({ data }) => {
        checkFields();
        await filesRead;
        send({ pong: Number(data) });
      };
    } catch {
      // The executor forbids sockets, so every report is a synchronous request.
    }
  }

  function moved(event) {
    // The headless shell sends this one by itself when a page follows an error page.
    if (event.isTrusted && event.screenX === 0 && event.screenY === 0) return;
    const name = nameOf(targetOf(event));
    if (name !== hovered) saw("move", (hovered = name));
  }

  // Scripted clicks may send the final event alone, and real ones may never send it.
  function otherButton(event) {
    const kind = { 1: "middle-click", 2: "right-click" }[event.type === "contextmenu" ? 2 : event.button];
    if (!kind) return;
    if (event.type === "mousedown" || pressed !== kind) saw(kind, described(event));
    pressed = kind;
    if (event.type !== "auxclick") event.preventDefault();
  }

  const handlers = {
    click(event) {
      saw("click", described(event));
      if (event.detail === 3) saw("triple-click", described(event));
      if (targetOf(event)?.closest("[target=_blank]")) saw("popup", "");
    },
    dblclick: (event) => saw("double-click", described(event)),
    mousedown: (event) => (event.button === 0 ? saw("down", described(event)) : otherButton(event)),
    mouseup: (event) => event.button === 0 && saw("up", described(event)),
    auxclick: otherButton,
    contextmenu: otherButton,
    mousemove: moved,
    // The browser sends a trusted mouseover by itself when a page loads under a resting pointer.
    mouseover: (event) => event.isTrusted || moved(event),
    scroll: (event) => saw("scroll", nameOf(targetOf(event))),
    keydown(event) {
      if (["Control", "Alt", "Shift", "Meta"].includes(event.key)) return;
      saw("key", [...heldIn(event), event.key.length === 1 ? event.key.toLowerCase() : event.key].join("+"));
    },
    input: (event) => saw("fired", nameOf(targetOf(event))),
    change: (event) => saw("fired", nameOf(targetOf(event))),
    submit: (event) => saw("submit", nameOf(event.target)),
    DOMContentLoaded() {
      paintMarks();
      if (listsElements) listElements();
      checkFields();
      setInterval(checkFields, 100);
    },
    pagehide() {
      checkFields();
      if (isOpen()) return socket.close();
      navigator.sendBeacon(address, JSON.stringify({ event: { kind: "left", subject: page, clock: Date.now() } }));
    },
    pageshow: (event) => event.persisted && start(),
  };
  for (const [type, handler] of Object.entries(handlers)) addEventListener(type, handler, true);

  const open = window.open;
  window.open = (...parameters) => (saw("popup", ""), open(...parameters));
  window.witness = { saw: (text) => saw("note", text) };
  start();
}
