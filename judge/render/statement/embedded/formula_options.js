// How KaTeX reads the formulas of one statement, in a browser and when they are checked. The
// macros are those of LaTeX and MathJax that it lacks. A formula may define more for later ones.
function statementFormulaOptions() {
  return {
    strict: 'ignore',
    globalGroup: true,
    maxSize: 60,
    macros: {
      '\\mbox': '\\text{#1}',
      '\\textsc': '\\text{#1}',
      '\\emph': '\\textit{#1}',
      '\\label': '\\@secondoftwo{#1}{}',
      '\\ensuremath': '{#1}',
      '\\nicefrac': '{}^{#1}\\!/\\!{}_{#2}',
      '\\sfrac': '{}^{#1}\\!/\\!{}_{#2}',
      '\\mathbbm': '\\mathbb{#1}',
      '\\mathds': '\\mathbb{#1}',
      '\\num': '{#1}',
      '\\numprint': '{#1}',
      '\\si': '\\mathrm{#1}',
      '\\SI': '{#1}\\,\\mathrm{#2}',
      '\\hfill': '\\quad',
      '\\xspace': '',
      '\\/': '',
    },
  };
}
