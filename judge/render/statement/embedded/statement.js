// A browser would break a line between a formula and the comma or the "-th" after it.
function keepWithNeighbours(formula) {
  const [before, after] = [formula.previousSibling, formula.nextSibling];
  const word = document.createElement('span');
  word.className = 'unbroken';
  formula.replaceWith(word);
  word.append(formula);
  if (before instanceof Text) word.prepend(before.splitText(before.data.search(/\S{0,2}$/u)));
  if (after instanceof Text) {
    after.splitText(after.data.match(/^\S{0,6}/u)[0].length);
    word.append(after);
  }
}

// Typesets each formula once. One that KaTeX refuses stays as it was written.
function typesetStatements() {
  if (typeof katex === 'undefined') return;
  for (const statement of document.querySelectorAll('.statement')) {
    const options = statementFormulaOptions();
    for (const formula of statement.querySelectorAll('.formula:not(.typeset, .refused)')) {
      const tex = formula.textContent;
      try {
        katex.render(tex, formula, {...options, displayMode: formula.classList.contains('display')});
        // KaTeX sizes the arrow of a vector by an attribute, which a strict content policy ignores.
        for (const svg of formula.querySelectorAll('svg[style]')) svg.style.cssText = svg.getAttribute('style');
        formula.classList.add('typeset');
        if (tex.length <= 40 && !formula.classList.contains('display')) keepWithNeighbours(formula);
      } catch (error) {
        formula.textContent = tex;
        formula.title = error.message;
        formula.classList.add('refused');
      }
    }
  }
}
if (document.readyState === 'loading') {
  document.addEventListener('DOMContentLoaded', typesetStatements);
} else {
  typesetStatements();
}
