"use strict";

// The form on a problem's page. It works without this, which adds the editor, drafts and dropping,
// and keeps the work in the page if the server refuses it.
(function improve(form) {
  if (!form) return;
  const element = (id) => document.getElementById(id);
  const {source, files, language} = form.elements;
  // What the editor writes is chosen by its language in a contest, and otherwise by its name.
  const name = language ?? form.elements.name;
  const isAlone = "alone" in form.dataset;
  // A class may share computers, so its drafts end with the tab.
  const drafts = isAlone ? localStorage : sessionStorage;
  let editor;
  // The editor's, while chosen files have put theirs in its place.
  let languageOfText;

  function startEditor() {
    const draft = JSON.parse(drafts.getItem(form.dataset.draft));
    const wanted = draft?.name ?? (source.value ? "" : drafts.getItem("last name"));
    if ([...name.options].some((option) => option.value === wanted)) name.value = wanted;
    if (draft) source.value = draft.text;
    const keep = () => {
      editor?.save();
      drafts.setItem(form.dataset.draft, JSON.stringify({name: name.value, text: source.value}));
      drafts.setItem("last name", name.value);
    };
    source.addEventListener("input", keep);
    name.addEventListener("change", keep);
    if (!window.CodeMirror) return;
    const mode = () => {
      const found = CodeMirror.findModeByFileName(name.selectedOptions[0].dataset.file ?? name.value);
      return found?.mime ?? found?.mimes?.[0] ?? "text/plain";
    };
    editor = CodeMirror.fromTextArea(source, {
      mode: mode(), lineNumbers: true, matchBrackets: true, indentUnit: 4, theme: "judge",
      screenReaderLabel: "Your program",
    });
    const indent = () => editor.setOption("extraKeys", {
      "Tab": () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      // A key that is bound to false is left to the browser.
      "Esc": () => editor.setOption("extraKeys", {"Tab": false, "Shift-Tab": false}),
    });
    for (const event of ["focus", "change"]) editor.on(event, indent);
    editor.on("change", keep);
    editor.on("drop", (_, event) => { event.codemirrorIgnore = event.dataTransfer.files.length > 0; });
    name.addEventListener("change", () => editor.setOption("mode", mode()));
    element("keys").hidden = false;
  }

  // Only what is in sight is sent.
  function showChosenFiles() {
    const hasFiles = files.files.length > 0;
    element("clear").hidden = !hasFiles;
    if (source) element("editing").hidden = hasFiles;
    editor?.refresh();
    if (language) showEntryPoint();
  }

  // A lone file is its own entry point.
  function showEntryPoint() {
    const names = [...files.files].map((file) => file.name);
    const areSeveral = names.length > 1 || /\.(zip|7z|rar|tar|tgz|gz|bz2|xz|zst)$/i.test(names[0] ?? "");
    const isNeeded = areSeveral && "hasEntry" in language.selectedOptions[0].dataset;
    element("entry").hidden = form.elements.entry_point.disabled = !isNeeded;
  }

  // The language and the problem follow the files' names, as in "a.py" or "fire.cpp".
  function takeFiles() {
    const names = [...files.files].map((file) => file.name);
    const takes = (option) => option.dataset.endings?.split(" ").some((ending) => names.some((one) => one.endsWith(ending)));
    const fitting = language && [...language.selectedOptions, ...language.options].find(takes);
    if (fitting) {
      languageOfText ??= language.value;
      fitting.selected = true;
    }
    const stems = names.map((one) => one.replace(/\.[^.]*$/, "").toLowerCase());
    const isNamed = (option) => [option.value, option.dataset.label].some((word) => word && stems.includes(word.toLowerCase()));
    const {problem} = form.elements;
    const named = problem && [...problem.options].find(isNamed);
    if (named) named.selected = true;
    showChosenFiles();
  }

  function showTrouble(text) {
    element("trouble").textContent = text;
    element("trouble").hidden = !text;
  }

  async function send(button) {
    editor?.save();
    const isUntouched = source?.value.trim() && source.value === source.defaultValue;
    if (!isAlone && button.id === "submit" && files.files.length === 0 && isUntouched &&
        !confirm("You have changed nothing in the editor. Hand it in as it is?")) return;
    try {
      await Promise.all([...files.files].map((file) => file.slice(0, 1).arrayBuffer()));
    } catch {
      return showTrouble("A file has changed since you chose it, so nothing was sent. Choose it again.");
    }
    const fields = new FormData(form);
    if (files.files.length > 0) fields.delete("source");
    let response;
    try {
      response = await fetch(button.getAttribute("formaction") ?? form.getAttribute("action"),
                             {method: "POST", body: fields});
    } catch {
      return showTrouble("This did not reach the server, or its answer did not come back. " +
                         "Send it again: the same work never counts twice.");
    }
    const page = await pageIn(response);
    if (!response.redirected) {
      return showTrouble(page.getElementById("refusal")?.textContent ?? `The server answered ${response.status}.`);
    }
    // The page will start from what was handed in.
    if (!isAlone && button.id === "submit") drafts.removeItem(form.dataset.draft);
    form.elements.form.value = Math.random() + " " + Date.now();
    const live = page.getElementById("live");
    if (!live || (!isAlone && button.id === "submit")) return location.assign(response.url);
    element("outcome").replaceChildren(live);
    element("outcome").scrollIntoView({block: button.id === "submit" ? "start" : "nearest"});
    follow(live, response.url);
  }

  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    showTrouble("");
    form.setAttribute("aria-busy", "true");
    await send(event.submitter ?? element("submit")).finally(() => {
      isSending = false;
      form.removeAttribute("aria-busy");
    });
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit(element(event.target === form.elements.input ? "try" : "submit"));
  });
  files.addEventListener("change", takeFiles);
  language?.addEventListener("change", showEntryPoint);
  element("clear").addEventListener("click", () => {
    files.value = "";
    if (languageOfText !== undefined) language.value = languageOfText;
    languageOfText = undefined;
    showChosenFiles();
    files.focus();
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      return showTrouble("A folder cannot be dropped here. Make a zip of it, and drop that.");
    files.files = event.dataTransfer.files;
    takeFiles();
  });
  // Going back would otherwise show the attempts that were left before.
  addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
  if (source) startEditor();
  showChosenFiles();
})(document.getElementById("work"));
