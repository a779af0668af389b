// Reads a list of [tex, is displayed], and writes for each what KaTeX says against it, or "".
const katex = require(process.argv[1]);
const options = statementFormulaOptions();
const formulas = JSON.parse(require('fs').readFileSync(0, 'utf8'));
console.warn = () => {};
console.log = () => {};
process.stdout.write(JSON.stringify(formulas.map(([tex, displayMode]) => {
  try {
    katex.renderToString(tex, {...options, displayMode});
    return '';
  } catch (error) {
    return error.rawMessage ?? error.message.replace(/^KaTeX parse error: | at (position|end of).*/gs, '');
  }
})));
