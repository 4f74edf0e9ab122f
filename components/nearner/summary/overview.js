// The chart and the table of one label.

const BARS = 20;
const ROWS = 50;
// index.html#CHE opens at the chemicals.
const asked = data.labels.find(({ label }) => `#${encodeURIComponent(label)}` === location.hash);
const state = { label: asked || data.labels[0], rows: ROWS, matches: new Map() };

function otherSpellings(concept) {
  const seen = new Set([folded(concept.name)]);
  const others = concept.spellings.filter((one) => !seen.has(folded(one)) && seen.add(folded(one)));
  return others.length > 0 && make("small", {}, others.slice(0, 3).join(", "));
}

const fillConcepts = sortable($("concepts"), [
  { title: "Name", kind: "", value: (c) => c.name, cell: (c) => [opener(c), otherSpellings(c)] },
  { title: "Id", kind: "id wide", value: (c) => c.id || "", cell: (c) => [c.id || "no id"] },
  { title: "Documents", kind: "number", value: (c) => c.documents || 0 },
  { title: "Mentions", kind: "number wide", value: (c) => c.mentions || 0 },
  { title: "Negated", kind: "number", value: (c) => c.negated || 0 },
]);

function bar(concept, most) {
  const fill = make("span", { className: "fill" });
  fill.style.width = `${(100 * (concept.documents || 0)) / most}%`;
  const track = make("span", { className: "track" }, fill, figure(concept.documents));
  const properties = { title: concept.name, onclick: () => show(concept) };
  return make("li", properties, make("span", {}, concept.name), track);
}

function draw() {
  const { label, matches } = state;
  data.labels.forEach((one, place) => {
    const tab = $("tabs").children[place];
    tab.ariaSelected = String(one === label);
    tab.tabIndex = one === label ? 0 : -1;
    tab.lastChild.textContent = figure(matches.get(one.label).length);
  });
  const concepts = matches.get(label.label);
  $("panel").className = `c${label.colour}`;
  $("panel").ariaLabel = label.title;
  $("chart-title").textContent = `${label.title}, by documents`;
  $("chart").replaceChildren(...concepts.slice(0, BARS).map((c) => bar(c, concepts[0].documents || 1)));
  fillConcepts(concepts, state.rows);
  $("more").hidden = concepts.length <= state.rows;
  const absent = label.count - data.concepts.filter((c) => c.label === label.label).length;
  const shown = `${figure(Math.min(state.rows, concepts.length))} of ${counted(concepts.length, "concept")}`;
  $("status").textContent = (concepts.length ? `${label.title}: ${shown}.` : "Nothing matches.") +
    (absent ? ` ${figure(absent)} rarer ones are only in concepts.csv.` : "");
}

function choose(label) {
  Object.assign(state, { label, rows: ROWS });
  draw();
}

function search() {
  const words = folded($("search").value).split(/\s+/).filter(Boolean);
  state.matches = new Map(data.labels.map(({ label }) => [label, []]));
  for (const concept of data.concepts) {
    if (words.length) {
      const texts = [concept.name, concept.id || "", concept.spellings, concept.other_ids || []];
      concept.searched ??= folded(texts.flat().join(" "));
    }
    if (words.every((word) => concept.searched.includes(word))) state.matches.get(concept.label).push(concept);
  }
  const hasMatches = ({ label }) => state.matches.get(label).length;
  choose([state.label, ...data.labels].find(hasMatches) || state.label);
}

function moveAmongTabs(event) {
  const place = data.labels.indexOf(state.label);
  const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  choose(data.labels.at(next % data.labels.length));
  $("tabs").querySelector('[aria-selected="true"]').focus();
}

if (data.labels.length) {
  for (const label of data.labels) {
    const properties = { type: "button", role: "tab", className: `dot c${label.colour}`, onclick: () => choose(label) };
    $("tabs").append(make("button", properties, label.title, make("span", { className: "quiet" })));
  }
  $("tabs").onkeydown = moveAmongTabs;
  $("search").oninput = search;
  $("more").onclick = () => {
    const first = state.rows;
    state.rows += 4 * ROWS;
    draw();
    $("concepts").querySelectorAll(".name")[first].focus();
  };
  search();
} else {
  $("panel").replaceChildren(make("p", {}, "Every mention is a generic word. Give --generic to count them."));
}
