// Typesets each formula once. One that KaTeX refuses stays as it was written.
function typesetStatements() {
  if (typeof katex === 'undefined') return;
  for (const statement of document.querySelectorAll('.statement')) {
    const options = statementFormulaOptions();
    for (const formula of statement.querySelectorAll('.formula:not(.typeset, .refused)')) {
      const tex = formula.textContent;
      try {
        katex.render(tex, formula, {...options, displayMode: formula.classList.contains('display')});
        formula.classList.add('typeset');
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
