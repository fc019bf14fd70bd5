// Added to a page of `mlc explore`: uses it as a reader would, and leaves what it saw in <pre>.
{
  const seen = [];
  const text = (selector) => document.querySelector(selector).textContent;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const lit = (pane) => all(`#${pane} .lit`).map((piece) => piece.textContent).join(" ");
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const point = (pane, pattern) =>
    all(`#${pane} span`)
      .find((piece) => pattern.test(piece.textContent))
      .dispatchEvent(new MouseEvent("mousemove", { bubbles: true }));
  const choice = () => `${text("#expression")} ${text("#type")}`;
  const ground = () => getComputedStyle(document.body).backgroundColor;

  point("source", /^\*$/);
  seen.push(`pointing: ${choice()}`);
  press("w");
  seen.push(`wider: ${choice()}`);
  ["Pexp_apply", "Texp_apply", "(*", "(*", "(*", "imul", "imul"].forEach((word, stage) => {
    press(String(stage + 1));
    const tab = text("[aria-selected=true]");
    seen.push(`${tab} lights ${word}: ${lit("mlc").includes(word)}`);
  });
  press("3");
  seen.push(`names a field: ${text("#mlc").includes("(* print_string *)")}`);
  press("Escape");
  point("mlc", /print_string/);
  seen.push(`from Lambda: ${lit("source").replace(/\s+/g, " ")}`);
  for (const key of ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowDown"]) {
    press(key);
    seen.push(`${key}: ${choice()}`);
  }
  seen.push(`source stays text: ${!document.querySelector("img") && !window.injected}`);
  seen.push(`few lines are drawn: ${all(".line").length < 300}`);
  press("o");
  seen.push(`ocamlopt: ${text("#ocamlopt").slice(0, 4)}`);
  press("8");
  seen.push(`last entries: ${all("#mlc-startup li").slice(-2).map((item) => item.textContent)}`);
  const startup = text("#mlc-startup");
  seen.push(`sizes: ${["camlPage__square", ".text"].map((name) => startup.includes(name))}`);
  const before = ground();
  press("t");
  seen.push(`the theme changes: ${ground() !== before}`);
  seen.push(`requests: ${performance.getEntriesByType("resource").length}`);

  const report = document.createElement("pre");
  report.textContent = `\n${seen.map((line) => `seen ${line}\n`).join("")}`;
  document.body.replaceChildren(report);
}
