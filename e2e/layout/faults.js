// Lists what is wrong with a page's layout at the window's present size. Playwright calls this with `keepClear`,
// the selector of anything besides text and controls that nothing may cover.
({ keepClear }) => {
  const SMALLEST_TEXT = 11;
  const SMALLEST_TARGET = 44;
  const SLACK = 1; // for rounding
  const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary";
  // Whatever is played on or looked at as a picture. Its cells may be small, and may lie on one another.
  const BOARD_CELLS = ".stage .lot *, .stage .cell, .stage .cell *";
  const PICTURES = ".stage[aria-hidden=true] *";
  // A notice lies over these on purpose.
  const COVERED_BY_NOTICE = ".masthead *";

  const faults = new Set();
  const report = (fault, ...elements) => faults.add(`${fault}: ${elements.map(describe).join(" and ")}`);
  // A notice that asks something lies over the page, as any question does.
  const popup = document.querySelector(":popover-open, .notice .message:has(.ways)");
  const scope = popup ?? document.body;
  const isGame = Boolean(document.querySelector("main.table"));
  const isProjected = innerWidth >= 1920;

  function describe(element) {
    const name = element.id ? `#${element.id}` : [element.localName, ...element.classList].join(".");
    const text = (element.ariaLabel || element.textContent).trim().replace(/\s+/g, " ").slice(0, 24);
    return text ? `${name} "${text}"` : name;
  }

  function* withAncestors(element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) {
      yield each;
      if (each === popup) return;
    }
  }

  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true })) return false;
    const isOnlySpoken = (each) => getComputedStyle(each).clipPath === "inset(50%)";
    const isTransparent = (each) => getComputedStyle(each).opacity === "0" && !each.matches("input");
    return !withAncestors(element).some((each) => isOnlySpoken(each) || isTransparent(each));
  }

  function intersection(one, other) {
    const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
    const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  /** What can be seen of a box, and whether the rest is lost or can be scrolled to. */
  function visiblePart(element, box) {
    let isCut = false;
    let scrolls = false;
    for (const each of withAncestors(element)) {
      const style = getComputedStyle(each);
      if (style.overflow !== "visible" && style.display !== "inline") {
        const frame = each.getBoundingClientRect();
        const sticksOut = {
          overflowX: box.left < frame.left - SLACK || box.right > frame.right + SLACK,
          overflowY: box.top < frame.top - SLACK - box.height / 5 || box.bottom > frame.bottom + SLACK + box.height / 5,
        };
        // A list hides even the little that sticks out of it.
        if (each.matches("[data-list]")) box = intersection(box, frame);
        for (const axis of Object.keys(sticksOut).filter((axis) => sticksOut[axis] && style[axis] !== "visible")) {
          // Only a list may be scrolled through. A player's own long words may end in an ellipsis.
          const isList = /auto|scroll/.test(style[axis]) && each.matches("nav, ol, ul, pre, [data-list]");
          const isShortened = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
          if (isList || (isShortened && element.closest(".name, h1"))) scrolls = true;
          else if (!scrolls) isCut = true;
          box = intersection(box, frame);
        }
      }
      if (style.position === "fixed") break;
    }
    const isOffScreen = box.left < -SLACK || box.right > innerWidth + SLACK;
    const isBelowScreen = (isGame || popup) && (box.top < -SLACK || box.bottom > innerHeight + SLACK + box.height / 5);
    return { box, isCut: isCut || (box.width > 0 && box.height > 0 && (isOffScreen || isBelowScreen)) };
  }

  function textsOnPage() {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
      if (!node.data.trim() || element.matches(`${PICTURES}, .skip, textarea, option`) || !isShown(element)) continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      for (const line of range.getClientRects()) {
        if (line.width > SLACK) found.push({ element, ...visiblePart(element, line) });
      }
    }
    return found;
  }

  function controlsOnPage() {
    const shown = [...scope.querySelectorAll(CONTROLS)].filter((each) => !each.matches(".skip") && isShown(each));
    return shown.map((element) => {
      const target = element.matches("[type=checkbox], [type=radio]") ? (element.closest("label") ?? element) : element;
      const whole = target.getBoundingClientRect();
      return { element, whole, ...visiblePart(target.parentElement, whole) };
    });
  }

  function isInSentence(element) {
    if (getComputedStyle(element).display !== "inline") return false;
    const sentence = element.closest("p, li, dd, label");
    return Boolean(sentence) && sentence.textContent.trim().length > element.textContent.trim().length + 3;
  }

  function overlap(one, other, slack) {
    if (one.element.contains(other.element) || other.element.contains(one.element)) return false;
    const elements = [one.element, other.element];
    if (elements.some((each) => each.closest(".notice")) && elements.some((each) => each.matches(COVERED_BY_NOTICE))) {
      return false;
    }
    const shared = intersection(one.box, other.box);
    return shared.width > 2 * SLACK && shared.height > slack;
  }

  function* pairsOf(items) {
    const sorted = items.toSorted((one, other) => one.box.top - other.box.top);
    for (const [index, one] of sorted.entries()) {
      for (let next = index + 1; sorted[next]?.box.top < one.box.bottom; next++) yield [one, sorted[next]];
    }
  }

  function fontSize(element) {
    const scale = element instanceof SVGElement ? element.getScreenCTM().a : 1;
    return Number.parseFloat(getComputedStyle(element).fontSize) * scale;
  }

  function isPainted(element) {
    const alpha = getComputedStyle(element).backgroundColor.match(/(?:\/|rgba\(.*,) *([\d.]+)\)/)?.[1] ?? 1;
    return Number(alpha) > 0.5 && isShown(element);
  }

  /** What hides a point of an element, if that point is on the screen. */
  function coverOf(element, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const depth = stack.findIndex((each) => each.contains(element) || element.contains(each));
    // A button may be stretched over its card by a see-through ::after.
    const isThere = (each) => {
      const { width, height } = intersection(each.getBoundingClientRect(), new DOMRect(x, y, 1, 1));
      return width > 0 && height > 0;
    };
    const cover = stack.slice(0, Math.max(depth, 0)).find((each) => isThere(each) && isPainted(each));
    return cover?.closest(".notice") && element.matches(COVERED_BY_NOTICE) ? null : cover;
  }

  const texts = textsOnPage();
  const controls = controlsOnPage();
  const buttons = controls.filter(({ element }) => !element.matches(BOARD_CELLS) && !isInSentence(element));

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  if ((isGame || isProjected) && document.documentElement.scrollHeight > innerHeight)
    faults.add("the game needs scrolling");

  for (const { element, isCut } of [...texts, ...controls]) {
    if (isCut) report("clipped", element);
  }
  for (const field of scope.querySelectorAll("textarea[readonly]")) {
    const isCut = field.scrollHeight > field.clientHeight + SLACK || field.scrollWidth > field.clientWidth + SLACK;
    if (isCut && isShown(field)) report("clipped", field);
  }
  for (const { element } of texts) {
    if (fontSize(element) < SMALLEST_TEXT - 0.05) report(`text of ${fontSize(element).toFixed(1)} px`, element);
  }
  for (const { element, whole } of buttons) {
    const size = Math.min(whole.width, whole.height);
    if (size < SMALLEST_TARGET - 0.5) report(`a target of ${Math.round(size)} px`, element);
  }
  for (const [one, other] of pairsOf(buttons)) {
    if (overlap(one, other, 2 * SLACK)) report("controls overlap", one.element, other.element);
  }
  for (const [one, other] of pairsOf([...texts.filter(({ element }) => !element.matches(BOARD_CELLS)), ...buttons])) {
    // A line's box is taller than its letters.
    const slack = Math.min(one.box.height, other.box.height) / 3;
    const hasText = !(one.whole && other.whole);
    const isOwnLabel = one.element.closest("label")?.contains(other.element);
    if (hasText && !isOwnLabel && overlap(one, other, slack)) report("text is overlapped", one.element, other.element);
  }

  // A cover that lets clicks through is still a cover.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  for (const { element, box } of [...texts, ...buttons].filter(({ element }) => !element.matches(BOARD_CELLS))) {
    const cover = box.width && box.height && coverOf(element, box.left + box.width / 2, box.top + box.height / 2);
    if (cover) report("covered", element, cover);
  }
  for (const element of keepClear && !popup ? document.querySelectorAll(keepClear) : []) {
    if (!isShown(element)) continue;
    const whole = element.getBoundingClientRect();
    if (visiblePart(element.parentElement, whole).isCut) report("clipped", element);
    for (const share of [0.05, 0.5, 0.95]) {
      const cover = coverOf(element, whole.left + whole.width * share, whole.top + whole.height * share);
      if (cover) report("covered", element, cover);
    }
  }
  document.adoptedStyleSheets = [];
  return [...faults];
};
