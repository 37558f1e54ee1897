// Aiming the pointer, filling forms, and waiting for the page. A thrown string is the call's error.

const MAX_PAINT_WAIT_MS = 1000;

let downloadAsked = false;
let scrolls = 0;
globalThis.navigation?.addEventListener("navigate", (event) => (downloadAsked ||= event.downloadRequest !== null));
addEventListener("scroll", () => scrolls++, { capture: true, passive: true });

/** Lets queued tasks run, such as a form's submission. Says whether a link asked for a download. */
exported.finishTasks = async () => {
  // Timers never fire in a document that may not run scripts, but this does.
  await scheduler.postTask(() => {}, { priority: "background" });
  const asked = downloadAsked;
  downloadAsked = false;
  return asked;
};

const nextFrame = () =>
  Promise.race([new Promise(requestAnimationFrame), scheduler.postTask(() => {}, { delay: MAX_PAINT_WAIT_MS })]);

exported.painted = async () => {
  await nextFrame();
  await nextFrame();
};

exported.scrollEnded = async () => {
  for (let round = 0, seen = -1; seen !== scrolls && round < 30; round++) {
    seen = scrolls;
    await exported.painted();
  }
};

/** `autofocus` takes effect with the first paint, which can come after the load. */
exported.readyForKeys = async () => {
  if (document.activeElement === document.body && document.querySelector("[autofocus]")) await exported.painted();
};

/** A frame counts, since its focus may be out of sight. */
exported.focusTakesText = () => {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  return focus?.matches(":read-write, iframe") ?? false;
};

function contentOrigin(frame) {
  const [box, style] = [frame.getBoundingClientRect(), styleOf(frame)];
  return {
    x: box.left + frame.clientLeft + parseFloat(style.paddingLeft),
    y: box.top + frame.clientTop + parseFloat(style.paddingTop),
  };
}

/** The innermost element at a point, through open shadow roots and same-origin frames. */
function elementAt({ x, y }, root = document) {
  const element = root.elementFromPoint(x, y);
  if (element?.contentDocument) {
    const origin = contentOrigin(element);
    return elementAt({ x: x - origin.x, y: y - origin.y }, element.contentDocument) ?? element;
  }
  return element?.shadowRoot && element.shadowRoot !== root ? (elementAt({ x, y }, element.shadowRoot) ?? element) : element;
}

function* selfAndAncestors(element) {
  for (let node = element; node; node = node.assignedSlot ?? node.parentNode ?? node.host ?? node.defaultView?.frameElement) {
    if (node.nodeType === Node.ELEMENT_NODE) yield node;
  }
}

/** A point of the top viewport at which a click reaches the element, if there is one. */
function pointOn(element) {
  for (const rect of element.getClientRects()) {
    const view = element.ownerDocument.defaultView;
    const box = intersect(rect, boxAt(0, 0, view.innerWidth, view.innerHeight));
    for (const share of [0.5, 0.15, 0.85]) {
      const point = { x: box.left + (box.right - box.left) * share, y: box.top + (box.bottom - box.top) * share };
      for (let frame = view.frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
        const origin = contentOrigin(frame);
        point.x += origin.x;
        point.y += origin.y;
      }
      const reached = [...selfAndAncestors(elementAt(point))];
      if (reached.some((hit) => hit === element || hit.control === element)) return point;
    }
  }
  return null;
}

exported.scrollToRef = async (ref) => {
  elementOf(ref).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  await exported.painted();
};

exported.aimAtRef = async (ref) => {
  if (!pointOn(elementOf(ref))) await exported.scrollToRef(ref);
  const point = pointOn(elementOf(ref));
  if (!point) throw `${ref} is hidden, or covered by another element.`;
  return exported.aimAtPoint(point);
};

/** The browser routes input to another site's frame by what was last painted. */
exported.aimAtPoint = async (point) => {
  if (elementAt(point)?.localName === "iframe") await exported.painted();
  return point;
};

/** For the approval step: the name of the control, or else the element, that a call aims at. */
exported.nameOfTarget = (target) => {
  const isPoint = Number.isFinite(target?.x) && Number.isFinite(target?.y) && target.type !== "ref";
  const hit = isPoint ? elementAt(target) : elementOfRef.get(target?.ref)?.deref();
  if (!hit?.isConnected || !hit.ownerDocument.defaultView) return null;
  const control = [...selfAndAncestors(hit)].map((element) => element.control ?? element).find(isInteractive);
  const element = control ?? hit;
  // An invisible control can be clicked too, so these names are not limited to visible text.
  const labelIds = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...(element.labels ?? []), ...labelIds.map((id) => element.getRootNode().getElementById(id))];
  const ownText = [...element.childNodes].map((node) => (control || node.nodeType === Node.TEXT_NODE ? node.textContent : ""));
  const names = [
    ...["aria-label", "title", "alt", "placeholder"].map((attribute) => element.getAttribute(attribute)),
    roleOf(element) === "button" ? element.value : "",
    ...labels.map((label) => label?.textContent),
    ownText.join(""),
  ];
  return squeeze(names.join(" ")).toWellFormed();
};

function fieldOf(ref) {
  const field = elementOf(ref).control ?? elementOf(ref);
  if (field.matches(":disabled") || field.readOnly) throw `${ref} is disabled or read-only.`;
  return field;
}

function choose(select, wanted) {
  const options = [...select.options].filter((option) => !option.disabled);
  const option =
    options.find((option) => option.value === wanted) ??
    options.find((option) => squeeze(option.label).toLowerCase() === squeeze(wanted).toLowerCase());
  if (!option) throw `There is no option ${quote(wanted)}.`;
  select.selectedIndex = option.index;
}

function write(field, text) {
  const before = field.value;
  field.value = text;
  // A number or date field empties itself rather than hold what it cannot read.
  if (text !== "" && field.value === "") {
    field.value = before;
    throw `A field of type ${field.type} does not take that value.`;
  }
}

exported.setValue = ({ ref, value }) => {
  const [field, text] = [fieldOf(ref), String(value)];
  if (field.localName === "select") {
    choose(field, text);
  } else if (field.matches("input[type=checkbox], input[type=radio]")) {
    if (text !== "true" && text !== "false") throw `${ref} takes true or false.`;
    field.checked = text === "true";
  } else if (field.matches("input, textarea") && !["button", "file"].includes(ROLE_OF_INPUT[field.type])) {
    write(field, text);
  } else if (field.isContentEditable) {
    field.textContent = text;
  } else {
    throw `${ref} is not a form field.`;
  }
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
};

exported.fileInput = ({ ref, count }) => {
  const field = fieldOf(ref);
  if (!field.matches("input[type=file]")) throw `${ref} is not a file input.`;
  if (count > 1 && !field.multiple) throw `${ref} takes only one file.`;
  return field;
};
