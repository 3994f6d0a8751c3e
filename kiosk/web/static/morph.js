// Changes a part of the page to match new HTML, and keeps each node that it can.
// So a field keeps its keyboard, and an animation is not played again, when someone else moves.

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function matchAttributes(node, wanted) {
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function matchChildren(parent, wantedParent) {
  const unused = [...parent.childNodes];
  const children = [...wantedParent.childNodes].map((wanted) => {
    const at = unused.findIndex((node) => keyOf(node) === keyOf(wanted));
    if (at < 0) return wanted;
    const [node] = unused.splice(at, 1);
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    } else if (!node.isEqualNode(wanted)) {
      matchAttributes(node, wanted);
      matchChildren(node, wanted);
    }
    return node;
  });
  for (const node of unused) node.remove();
  // A node that is moved loses its focus, so the others are moved round one that has a key.
  let next = parent.firstChild;
  for (const node of children) {
    if (node === next || (node.parentNode === parent && node.dataset?.key)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  children.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at]);
  });
}

export function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html.replace(/>\s*\n\s*</g, "><");
  matchChildren(parent, template.content);
}
