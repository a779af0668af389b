// What all the reports' scripts build with. Text reaches the page only as text nodes and attributes.

const verdictNames = {
  A: "Accepted", W: "Wrong answer", T: "Time limit", R: "Run-time error", M: "Memory limit",
  O: "Output limit", C: "Compile error", J: "Judge error", "-": "Not run",
};

const byId = (id) => document.getElementById(id);
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    // A strict content policy refuses the attribute.
    else if (name === "style") made.style.cssText = value;
    else if (value !== null && value !== false) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

// The pieces of a name such as "test_stats/test_mean", so that a line breaks between its words.
const breakable = (name) => name.split(/(?<=[_/])/).flatMap((word) => [word, element("wbr")]);

function showFigures(list, figures) {
  for (const [label, value] of figures) {
    list.append(element("div", {}, element("dt", {}, label), element("dd", {}, value)));
  }
}

function verdictBadge(code) {
  return element("span", {class: `badge v${code[0]}`, title: verdictNames[code[0]]}, code);
}

const verdictInWords = (letter) => element("span", {class: `badge v${letter}`}, verdictNames[letter]);

