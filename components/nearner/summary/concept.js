// One concept, in a dialog.

// By the numbers in quotes.py.
const MARKS = [null, "", "partner", "negated"];
const trail = [];

function quotation([id, pmid, pieces]) {
  const parts = pieces.map(([text, kind]) => (kind ? make("mark", { className: MARKS[kind] }, text) : text));
  const source = pmid ? link(`https://pubmed.ncbi.nlm.nih.gov/${pmid}/`, `PMID ${pmid}`) : id;
  return make("blockquote", {}, ...parts, " ", make("cite", { className: "quiet" }, source));
}

function labelled(label) {
  const known = labels.get(label) || { title: label, colour: 7 };
  return make("span", { className: `dot c${known.colour}` }, known.title);
}

function partnersOf(concept) {
  const rows = (concept.partners || []).map(([number, name, label, documents, association, said]) =>
    ({ number, name, label, documents, association, said }));
  if (!rows.length) return [make("p", { className: "quiet" }, "None.")];
  const table = make("table", { className: "partners" });
  const named = (row) => [byNumber.has(row.number) ? opener(byNumber.get(row.number)) : row.name];
  const said = (row) => row.said && make("tr", { className: "said" }, make("td", { colSpan: 4 }, quotation(row.said)));
  sortable(table, [
    { title: "Name", kind: "", value: (row) => row.name, cell: named },
    { title: "Label", kind: "wide", value: (row) => row.label, cell: (row) => [labelled(row.label)] },
    { title: "Documents", kind: "number", value: (row) => row.documents },
    { title: "Association", kind: "number", value: (row) => row.association, cell: (row) => [row.association.toFixed(1)] },
  ], said)(rows);
  const rest = `${rows.length} of its ${figure(concept.partner_count)} partners, the commonest first. All are in pairs.csv.`;
  return [rows.length < concept.partner_count && make("p", { className: "quiet" }, rest), table];
}

function factsOf(concept) {
  const share = (100 * (concept.documents || 0)) / data.documents;
  const percent = share > 0 && share < 0.1 ? "under 0.1" : share.toFixed(1);
  const flagged = [["uncertain", "uncertain"], ["family", "about a relative"]]
    .filter(([key]) => concept[key]).map(([key, words]) => `${figure(concept[key])} ${words}`);
  const counts = [
    `${counted(concept.documents, "document")} (${percent}%)`,
    counted(concept.mentions, "mention") + (flagged.length ? ` (${flagged.join(", ")})` : ""),
    concept.negated && counted(concept.negated, "negated mention"),
  ];
  const id = concept.address ? link(concept.address, concept.id) : concept.id || "no id";
  const also = [...(concept.other_labels || []), ...(concept.other_ids || [])];
  return [
    make("p", {}, labelled(concept.label), " · ", id, also.length > 0 && ` · also tagged as ${also.join(", ")}`),
    make("p", {}, counts.filter(Boolean).join(" · ")),
    make("p", { className: "quiet" }, `Written as: ${concept.spellings.join(" · ")}`),
  ];
}

function show(concept) {
  if (!$("concept").open) trail.length = 0;
  trail.push(concept);
  const quoted = (title, quotes) => (quotes ? [make("h3", {}, title), ...quotes.map(quotation)] : []);
  $("concept-name").textContent = concept.name;
  $("back").hidden = trail.length < 2;
  $("details").replaceChildren(...[
    ...factsOf(concept),
    ...quoted("Sentences", concept.examples),
    ...quoted("Negated", concept.negated_examples),
    make("h3", {}, "Co-occurs with"),
    ...partnersOf(concept),
  ].filter(Boolean));
  if (!$("concept").open) $("concept").showModal();
  $("concept").scrollTop = 0;
  $("concept-name").focus();
}

$("close").onclick = () => $("concept").close();
$("back").onclick = () => show(trail.splice(-2)[0]);
$("concept").onmousedown = (event) => {
  const { left, right, top, bottom } = $("concept").getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (x < left || x > right || y < top || y > bottom) $("concept").close();
};
