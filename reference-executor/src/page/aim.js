// Finding the point at which the pointer reaches an element, and no other.

/** Where to try within a box, as shares of its width and height, from the middle outwards. */
const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95];
/** A target that moves further than this while the pointer travels is not at rest. */
const MAX_DRIFT_PIXELS = 2;
const MAX_ANIMATION_WAIT_MS = 2000;

/** Where a frame's content begins in its parent, and how much it is scaled. */
function placeOf(frame) {
  const [box, style] = [frame.getBoundingClientRect(), styleOf(frame)];
  const scale = box.width / frame.offsetWidth;
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

function inTopViewport(point, view) {
  if (!view.frameElement) return point;
  const { x, y, scale } = placeOf(view.frameElement);
  return inTopViewport({ x: x + point.x * scale, y: y + point.y * scale }, view.parent);
}

/** The innermost element at a point, through open shadow roots and same-origin frames. */
function elementAt({ x, y }, root = document) {
  const element = root.elementFromPoint(x, y);
  if (element?.contentDocument) {
    const place = placeOf(element);
    return elementAt({ x: (x - place.x) / place.scale, y: (y - place.y) / place.scale }, element.contentDocument) ?? element;
  }
  return element?.shadowRoot && element.shadowRoot !== root ? (elementAt({ x, y }, element.shadowRoot) ?? element) : element;
}

function* selfAndAncestors(element) {
  for (let node = element; node; node = node.assignedSlot ?? node.parentNode ?? node.host ?? node.defaultView?.frameElement) {
    if (node.nodeType === Node.ELEMENT_NODE) yield node;
  }
}

/** Its own boxes, those of its content, which may overflow it, and those of its labels. */
function boxesOf(element) {
  const content = element.ownerDocument.createRange();
  content.selectNodeContents(element);
  const boxes = [element, content, ...(element.labels ?? [])].flatMap((each) => [...each.getClientRects()]);
  return boxes.filter((box) => box.width > 0 && box.height > 0);
}

function* pointsOver(element) {
  const view = element.ownerDocument.defaultView;
  const viewport = boxAt(0, 0, view.innerWidth, view.innerHeight);
  for (const whole of boxesOf(element).filter((box) => overlaps(box, viewport))) {
    const { left, top, right, bottom } = intersect(whole, viewport);
    for (const down of SHARES) {
      for (const across of SHARES) yield inTopViewport({ x: left + (right - left) * across, y: top + (bottom - top) * down }, view);
    }
  }
}

/** What a click at the point passes through before it reaches the element. Null if it never does. */
function pathTo(element, point) {
  const path = [...selfAndAncestors(elementAt(point))];
  const end = path.findIndex((hit) => hit === element || hit.control === element);
  return end < 0 ? null : path.slice(0, end);
}

/** A control inside the element, such as a card's own button, is avoided unless it fills the element. */
function pointOn(element) {
  let onInnerControl = null;
  for (const point of pointsOver(element)) {
    const path = pathTo(element, point);
    if (path && !path.some(isInteractive)) return point;
    if (path) onInnerControl ??= point;
  }
  return onInnerControl;
}

async function bringTo(element, block) {
  element.scrollIntoView({ block, inline: "center", behavior: "instant" });
  await exported.painted();
}

/** The middle comes first, because bars stick to the edges. */
async function reveal(element) {
  for (const block of ["center", "end", "start"]) {
    await bringTo(element, block);
    if (pointOn(element)) return;
  }
  await bringTo(element, "center");
}

function shownElementOf(ref) {
  const element = elementOf(ref);
  if (boxesOf(element).length === 0) throw `${ref} is hidden.`;
  return element;
}

function isDisabled(element) {
  const disablesContent = (each) => each.matches("button:disabled, [aria-disabled=true]");
  return (element.control ?? element).matches(":disabled") || [...selfAndAncestors(element)].some(disablesContent);
}

/** Lets a drawer slide in, or a cover fade out. */
async function animationsEnded() {
  const endsSoon = (animation) => animation.effect.getComputedTiming().endTime - animation.currentTime < MAX_ANIMATION_WAIT_MS;
  const ending = document.getAnimations().filter((animation) => animation.playState === "running" && endsSoon(animation));
  const ended = Promise.allSettled(ending.map((animation) => animation.finished));
  await Promise.race([ended, scheduler.postTask(() => {}, { delay: MAX_ANIMATION_WAIT_MS })]);
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

exported.scrollToRef = (ref) => reveal(shownElementOf(ref));

/** The latest target's middle when it was aimed at, and how many of its own controls were in the way. */
let aimedAt;

exported.aimAtRef = async ({ ref, toPress }) => {
  const element = shownElementOf(ref);
  if (toPress && isDisabled(element)) throw `${ref} is disabled.`;
  if (!pointOn(element)) await animationsEnded();
  if (!pointOn(element)) await reveal(element);
  const point = pointOn(element);
  if (!point) throw `${ref} is hidden, or covered by another element.`;
  aimedAt = { ...middleOf(element), innerControls: pathTo(element, point).filter(isInteractive).length };
  return exported.aimAtPoint(point);
};

/** Asked once the pointer has arrived, which can itself move the target or bring up a cover. */
exported.isReadyToPress = ({ ref, point }) => {
  const element = elementOf(ref);
  const now = middleOf(element);
  const isAtRest = Math.hypot(now.x - aimedAt.x, now.y - aimedAt.y) <= MAX_DRIFT_PIXELS;
  const isReached = pathTo(element, point)?.filter(isInteractive).length <= aimedAt.innerControls;
  // `placeOf` is wrong for a frame that is rotated, so there the browser has the last word.
  // With no doctype, as in a blank frame, a bare `:hover` matches only links.
  return isAtRest && isReached && (element.ownerDocument === document || element.matches(":is(:hover)"));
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
