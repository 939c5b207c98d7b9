/**
 * Keeps the page up to date while the browser translates it.
 *
 * Chrome's translator swaps each text node for a `<font>` element. Preact goes on writing to the
 * node that it made, which is no longer on the page. So each such node is put back, empty, beside
 * its translation. When the page next changes that element, the translation is removed and the
 * nodes get their text again, which the browser then translates afresh.
 */

const isTranslation = (node: Node) => node.nodeName === "FONT";

export function followTranslation(root: Node): void {
  /** For each translated element, the text that was taken out of its nodes. */
  const originals = new WeakMap<Node, Map<Node, string>>();

  function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
    for (const node of removedNodes) {
      if (!(node instanceof Text) || node.parentNode) continue;
      originals.set(target, (originals.get(target) ?? new Map()).set(node, node.data));
      node.data = "";
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
    }
  }

  function removeTranslation(parent: Node, changes: readonly MutationRecord[]): void {
    const texts = originals.get(parent);
    if (!texts) return;
    originals.delete(parent);
    const here = changes.filter((change) => parentOf(change) === parent);
    // "Show original" puts copies of the text in place of the translation.
    const reverted = here.some(({ removedNodes }) => [...removedNodes].some(isTranslation));
    const copies = reverted ? here.flatMap(({ addedNodes }) => [...addedNodes]) : [];
    for (const child of [...parent.childNodes]) {
      const isCopy = child instanceof Text && copies.includes(child) && !texts.has(child);
      if (isCopy || isTranslation(child)) child.remove();
    }
    for (const [node, text] of texts) {
      if (!here.some(({ target }) => target === node)) node.nodeValue = text;
    }
  }

  new MutationObserver((changes, observer) => {
    const translated = new Set(
      changes.filter(({ addedNodes }) => [...addedNodes].some(isTranslation)).map(parentOf),
    );
    // The last first, so that the sibling that a node stood before is back in its place.
    for (const change of changes.toReversed()) {
      const parent = parentOf(change);
      if (translated.has(parent)) putBack(change);
      else if (parent) removeTranslation(parent, changes);
    }
    observer.takeRecords(); // those were our own changes
  }).observe(root, { childList: true, characterData: true, subtree: true });
}

function parentOf({ type, target }: MutationRecord): Node | null {
  return type === "characterData" ? target.parentNode : target;
}
