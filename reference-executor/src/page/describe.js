// Turns the visible tree into an outline of roles and names, much as a screen reader would.

const ROLE_OF_TAG = {
  article: "article", aside: "complementary", button: "button", canvas: "canvas", details: "group",
  dialog: "dialog", fieldset: "group", footer: "contentinfo", form: "form", h1: "heading", h2: "heading",
  h3: "heading", h4: "heading", h5: "heading", h6: "heading", header: "banner", iframe: "iframe", img: "img",
  li: "listitem", main: "main", nav: "navigation", ol: "list", p: "paragraph", section: "region",
  select: "combobox", summary: "button", table: "table", td: "cell", textarea: "textbox", th: "columnheader",
  tr: "row", ul: "list",
};
const ROLE_OF_INPUT = {
  button: "button", checkbox: "checkbox", file: "file", image: "button", number: "spinbutton", radio: "radio",
  range: "slider", reset: "button", search: "searchbox", submit: "button",
};
const FIELD_ROLES = ["checkbox", "combobox", "file", "radio", "searchbox", "slider", "spinbutton", "textbox"];
const ACTION_ROLES = ["button", "link", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "switch", "tab", "treeitem"];
const MAX_NAME = 300;

const squeeze = (text) => (text ?? "").replace(/\s+/g, " ").trim();
/** Page text, quoted so that it cannot pass for a line or a ref of ours. */
const quote = (text) => JSON.stringify(text.toWellFormed()).replaceAll("[ref_", "[ ref_");

function roleOf(element) {
  const declared = element.getAttribute("role")?.match(/[a-z]+/)?.[0];
  if (declared && !["none", "presentation"].includes(declared)) return declared;
  if (element.localName === "input") return ROLE_OF_INPUT[element.type] ?? "textbox";
  if (element.localName === "a" && element.hasAttribute("href")) return "link";
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return "textbox";
  if (Object.hasOwn(ROLE_OF_TAG, element.localName)) return ROLE_OF_TAG[element.localName];
  return element.matches("[aria-label], [aria-labelledby], [onclick], [tabindex], [draggable=true]") || invitesClicks(element) ? "generic" : null;
}

/** A listener that a script added cannot be seen from here, but the hand that comes with it can. */
function invitesClicks(element) {
  const hasHand = (some) => some && styleOf(some).cursor === "pointer";
  return hasHand(element) && !element.control && !hasHand(element.assignedSlot ?? element.parentElement ?? element.parentNode?.host);
}

function isInteractive(element) {
  const role = roleOf(element);
  if (FIELD_ROLES.includes(role) || ACTION_ROLES.includes(role)) return true;
  return element.matches("[onclick], [tabindex]:not([tabindex='-1']), [draggable=true]") || invitesClicks(element);
}

function iconNameOf(node) {
  return [...descendants(node.children)].map(({ element, shown }) => shown && (element.alt || element.ariaLabel)).find(Boolean);
}

/** `nodes` maps elements to their visible nodes, so a hidden label lends no name. */
function nameOf(node, role, nodes) {
  const { element } = node;
  const visibleText = (elements) => elements.map((each) => (nodes.has(each) ? textOf(nodes.get(each)) : "")).join(" ");
  const labelIds = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const sources = [
    () => visibleText(labelIds.map((id) => element.getRootNode().getElementById(id))),
    () => element.getAttribute("aria-label"),
    () => visibleText([...(element.labels ?? [])]),
    () => (ACTION_ROLES.includes(role) || role === "heading" ? textOf(node) : ""),
    () => (element.localName === "input" && role === "button" ? element.value || element.type : ""),
    () => visibleText([...element.querySelectorAll(":scope > :is(legend, caption)")]),
    () => element.getAttribute("alt") ?? element.getAttribute("placeholder") ?? element.getAttribute("title"),
    () => (ACTION_ROLES.includes(role) ? iconNameOf(node) : ""),
  ];
  for (const source of sources) {
    const name = squeeze(source());
    if (name) return name.slice(0, MAX_NAME);
  }
  return "";
}

function detailsOf(element, role) {
  const details = [];
  if (element.disabled) details.push("disabled");
  if (element.checked || element.ariaChecked === "true") details.push("checked");
  if (element.localName === "select") {
    const isHidden = (some) => some.hidden || styleOf(some).display === "none";
    const options = [...element.options].filter((option) => !isHidden(option) && !isHidden(option.parentElement));
    const labels = (some) => quote(some.map((option) => option.label).join(", ").slice(0, 5 * MAX_NAME));
    details.push(`value=${labels(options.filter((option) => option.selected))}`, `options=${labels(options)}`);
  } else if (element.type === "password" || styleOf(element).webkitTextSecurity !== "none") {
    details.push("password");
  } else if (FIELD_ROLES.includes(role) && !["checkbox", "radio"].includes(role) && element.value) {
    details.push(`value=${quote(String(element.value).slice(0, MAX_NAME))}`);
  } else if (role === "link" && /^https?:$/.test(element.protocol)) {
    // Without the query, which may be signed.
    const origin = element.origin === location.origin ? "" : element.origin;
    details.push(`href=${quote((origin + element.pathname).slice(0, MAX_NAME))}`);
  }
  return details;
}

/** Pages make a checkbox or radio button invisible, and draw their own in its label. The label then stands for it. */
function toggleDrawnBy(node, nodes) {
  const { control } = node.element;
  if (!node.shown || !control?.matches?.("[type=checkbox], [type=radio]") || nodes.has(control)) return null;
  const name = squeeze(textOf(node)).slice(0, MAX_NAME);
  return { element: node.element, role: control.type, name, details: detailsOf(control, control.type), interactive: true, inView: node.inView };
}

/** Items are `{element, role, name, details, interactive, inView, children}`. */
function outlineOf(node, nodes) {
  const { element } = node;
  const role = node.shown ? roleOf(element) : null;
  const name = role ? nameOf(node, role, nodes) : "";
  // Text that is somebody's name is listed once, as that name.
  const isName = (name && name === squeeze(textOf(node))) || (element.localName === "label" && nodes.has(element.control));
  let children = node.children.flatMap((child) => {
    if (child.element) return outlineOf(child, nodes);
    const text = squeeze(child.text);
    return text ? [{ element, role: "text", name: text, details: [], inView: child.inView, children: [] }] : [];
  });
  const toggle = toggleDrawnBy(node, nodes);
  if (isName || toggle) children = children.filter((child) => child.role !== "text");
  if (toggle) return [{ ...toggle, children }];
  if (!role) return children;

  const item = { element, role, name, details: detailsOf(element, role), interactive: isInteractive(element), inView: node.inView, children };
  const isOnlyText = !name && children.length === 1 && children[0].role === "text" && !FIELD_ROLES.includes(role);
  return [isOnlyText ? { ...item, name: children[0].name, children: [] } : item];
}

function visibleNodes() {
  const elements = [...descendants(visibleTree())].filter((node) => node.element);
  return new Map(elements.map((node) => [node.element, node]));
}

/** Pages hide these behind a button of their own. They get no name, since nobody can see it. */
function hiddenFileInputs(nodes) {
  const hidden = [...document.querySelectorAll("input[type=file]")].filter((element) => !nodes.has(element));
  return hidden.map((element) => ({ element, role: "file", name: "", details: ["hidden"], interactive: true, inView: false, children: [] }));
}

/** The outline of one element, or of the whole page. */
function outline(element) {
  const nodes = visibleNodes();
  const root = element ? nodes.get(element) : nodes.values().next().value;
  if (!root) return [];
  return [...outlineOf(root, nodes), ...(element ? [] : hiddenFileInputs(nodes))];
}
