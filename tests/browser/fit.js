// Steps through a sample of the open decision's picks, and lists whatever does not fit. It never scrolls.
async () => {
  const CONTROLS = ".pick, select, .commit button, .last-row > button";
  const TEXTS = ".forecast :is(.good, .warn, .danger, .attack), .why-not, .energy";
  const COVERS = "#tags > *, .map-card, #minimap, .map-buttons button";
  const AIRCRAFT = 48; // This is in map units, and is 0.8 of a hex.
  const SLACK = 1;

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect();
  const around = (x, y, width, height) => new DOMRect(x - width / 2, y - height / 2, width, height);
  const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2];
  const spans = (outer, inner) => inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;
  const holds = (outer, inner, slack = SLACK) => spans(outer, inner) && inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
  const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > SLACK;
  // A phone shrinks a group that is on the map to one pixel, which keeps it for keyboards and screen readers.
  const hasRoom = (element) => Math.min(boxOf(element).width, boxOf(element.closest(".on-map") ?? element).width) > 1;
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && hasRoom(element);
  const frames = async (count) => count && (await new Promise(requestAnimationFrame), frames(count - 1));
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const form = document.getElementById("decision");

  function name(element) {
    if (!element) return "nothing";
    const selector = element.id ? `#${element.id}` : [element.localName, ...element.classList].join(".");
    const text = (element.dataset.pick ?? element.innerText ?? "").replace(/\s+/g, " ").trim().slice(0, 30);
    return text ? `${selector} "${text}"` : selector;
  }

  function* scrolling() {
    for (const element of all("html, body, #table, .table-main, .aside, .turn, #panel, #decision, #decision :is(.picks, .outlook, .forecast)")) {
      const clips = element.matches("html") || getComputedStyle(element).overflow !== "visible";
      const [across, down] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
      if (clips && Math.max(across, down) > SLACK) yield `${name(element).split(" ")[0]} scrolls by ${across} px across and ${down} px down`;
    }
  }

  function coverOf(element) {
    const { left, right, top, bottom } = boxOf(element);
    const [x, y] = centre(boxOf(element));
    const points = [left + 8, x, right - 8].flatMap((across) => [top + 5, y, bottom - 5].map((down) => [across, down]));
    return points.map((point) => document.elementFromPoint(...point)).find((hit) => !element.contains(hit));
  }

  function isTextClipped(element) {
    if (element.matches("select")) {
      const [style, pen] = [getComputedStyle(element), new OffscreenCanvas(1, 1).getContext("2d")];
      pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      const room = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - (style.appearance === "none" ? 0 : 16);
      return pen.measureText(element.selectedOptions[0]?.text ?? "").width > room + SLACK;
    }
    const [walker, range] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range()];
    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      if (!walker.currentNode.data.trim() || parent.closest("select") || !isShown(parent)) continue;
      range.selectNodeContents(walker.currentNode);
      for (const line of range.getClientRects()) {
        if (!spans(boxOf(element), line)) return true;
        // A line's box is taller than its letters, so a little of it may be cut off.
        for (let each = parent; each !== document.body; each = each.parentElement) {
          if (getComputedStyle(each).overflow !== "visible" && !holds(boxOf(each), line, line.height / 6)) return true;
        }
      }
    }
    return false;
  }

  function* panel() {
    if (!isShown(form.querySelector(".commit button"))) yield "the commit button is not shown";
    for (const group of all("fieldset:not([hidden], .on-map)", form)) {
      if (!isShown(group)) yield `the group "${group.querySelector("legend").textContent}" is not shown`;
    }
    for (const note of all(TEXTS, form)) {
      if (!note.hidden && !isShown(note)) yield `${name(note)} is not shown`;
    }
    for (const element of all(`${CONTROLS}, ${TEXTS}`, form).filter(isShown)) {
      const box = boxOf(element);
      if (!holds(screen, box)) yield `${name(element)} is out of view`;
      else if (coverOf(element) !== undefined) yield `${name(element)} is covered by ${name(coverOf(element))}`;
      if (isTextClipped(element)) yield `${name(element)} has clipped text`;
      if (element.matches(".pick, button") && box.height < 43.5) yield `${name(element)} is only ${Math.round(box.height)} px high`;
    }
  }

  function* picksOnTheMap() {
    const frame = boxOf(document.querySelector(".map-frame"));
    for (const group of all("fieldset.on-map:not([hidden], :disabled)", form).filter((each) => !isShown(each))) {
      for (const radio of all(".pick:not([hidden], .barred) input", group)) {
        const pick = `${radio.name.slice(4)}:${radio.value}`;
        const makesPick = (element) => element?.closest("[data-pick]")?.dataset.pick.split("|").includes(pick);
        const spots = all("#map [data-pick]").filter(makesPick);
        const inView = spots.map(boxOf).filter((box) => holds(frame, box) && holds(screen, box));
        const hits = inView.map((box) => document.elementFromPoint(...centre(box)));
        if (!spots.length) yield `the pick "${pick}" has neither a button nor a place on the map`;
        else if (!inView.length) yield `${name(spots[0])} is out of view`;
        else if (!hits.some(makesPick)) yield `a tap on ${name(spots[0])} hits ${name(hits[0].closest("[data-pick], [id]"))}`;
      }
    }
  }

  function* map() {
    const frame = boxOf(document.querySelector(".map-frame"));
    const size = AIRCRAFT * document.getElementById("map").getScreenCTM().a;
    const aircraft = all("#map .piece").map((piece) => [piece, around(piece.getScreenCTM().e, piece.getScreenCTM().f, size, size)]);
    // The corners of a hex's box are empty, so the box is shrunk.
    const hexes = all("#map .destination").map((hex) => [hex, around(...centre(boxOf(hex)), 0.8 * boxOf(hex).width, 0.8 * boxOf(hex).height)]);
    if (!holds(screen, frame)) yield "the map is partly out of view";
    const inView = [...aircraft, ...hexes].filter(([, box]) => holds(frame, around(...centre(box), 0, 0)));
    if (!inView.length) yield "the map shows no aircraft and no destination";
    for (const cover of all(COVERS).filter(isShown)) {
      for (const [element, box] of inView) if (overlap(boxOf(cover), box)) yield `${name(cover)} lies over ${name(element)}`;
    }
  }

  // Returns the preselected words, then those with the longest notes, the longest refusal and the most buttons, then three others.
  function sample() {
    const tree = JSON.parse(form.querySelector("#choice-tree").textContent);
    const offersAfter = (words) => Object.entries(tree[words.join("/")] ?? {});
    const groups = all("fieldset", form).length;
    const endings = (words, why = "") =>
      why || words.length === groups || !offersAfter(words).length
        ? [{ words, why }]
        : offersAfter(words).flatMap(([word, offer]) => endings([...words, word], offer.why));
    const letters = new Map();
    for (const template of all("template", form)) {
      const length = all("[data-into=notes] > :not(.remark)", template.content).reduce((sum, note) => sum + 20 + note.textContent.length, 0);
      for (const key of template.dataset.for.split("|")) letters.set(key, (letters.get(key) ?? 0) + length);
    }
    const total = (words, measure) => words.reduce((sum, _, index) => sum + measure(words.slice(0, index + 1)), 0);
    const notes = ({ words }) => total(words, (first) => letters.get(first.join("/")) ?? 0);
    const choices = endings([]);
    const most = (measure) => choices.reduce((best, each) => (measure(each) > measure(best) ? each : best)).words;
    const found = [
      all("[type=radio]:checked", form).map((radio) => radio.value),
      most(notes),
      most((each) => each.why && each.why.length + notes(each)),
      most(({ words }) => total(words, (first) => offersAfter(first).length)),
      ...[0, 0.5, 1].map((share) => choices[Math.round(share * (choices.length - 1))].words),
    ];
    return [...new Map(found.map((words) => [words.join("/"), words])).values()];
  }

  const faults = new Map();
  for (const words of (window.sampleOfPicks ??= sample())) {
    words.forEach((word, group) => all(`[name=word${group}]`, form).find((radio) => radio.value === word).click());
    await frames(3);
    for (const fault of [...scrolling(), ...panel(), ...picksOnTheMap(), ...map()]) {
      if (!faults.has(fault)) faults.set(fault, `${fault}, after picking "${words.join(" / ")}"`);
    }
  }
  return [...faults.values()];
}
