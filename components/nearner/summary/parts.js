"use strict";
// What concept.js and overview.js share. Users' text reaches the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const byNumber = new Map(data.concepts.map((concept) => [concept.number, concept]));
const labels = new Map(data.labels.map((label) => [label.label, label]));

const $ = (id) => document.getElementById(id);
const figure = (number) => (number || 0).toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator("en", { numeric: true });

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const link = (href, text) => make("a", { href, target: "_blank", rel: "noreferrer" }, text);
const opener = (concept) =>
  make("button", { type: "button", className: "name", onclick: () => show(concept) }, concept.name);

// A table whose headings sort it. Returns the function that fills it with rows.
function sortable(table, columns, after = () => null) {
  const body = make("tbody");
  let sortedBy = columns.find((column) => column.title === "Documents");
  let descending = true;
  let shown = [[], 0];
  const headings = columns.map((column) => {
    const onclick = () => {
      descending = column === sortedBy ? !descending : column.kind.includes("number");
      sortedBy = column;
      fill(...shown);
    };
    const button = make("button", { type: "button", onclick }, column.title);
    return make("th", { scope: "col", className: column.kind }, button);
  });
  table.replaceChildren(make("thead", {}, make("tr", {}, ...headings)), body);

  function fill(rows, most = rows.length) {
    shown = [rows, most];
    const compare = sortedBy.kind.includes("number") ? (a, b) => a - b : collator.compare;
    const sign = descending ? -1 : 1;
    const sorted = [...rows].sort((a, b) => sign * compare(sortedBy.value(a), sortedBy.value(b)));
    columns.forEach((column, place) => {
      headings[place].ariaSort = column !== sortedBy ? null : descending ? "descending" : "ascending";
    });
    body.replaceChildren();
    for (const row of sorted.slice(0, most)) {
      const cells = columns.map(({ kind, value, cell = (one) => [figure(value(one))] }) =>
        make("td", { className: kind }, ...cell(row)));
      body.append(...[make("tr", {}, ...cells), after(row)].filter(Boolean));
    }
  }
  return fill;
}
